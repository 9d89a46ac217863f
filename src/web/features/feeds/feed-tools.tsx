import { ActionIcon, NativeSelect } from '@mantine/core';
import { IconRefresh } from '@tabler/icons-react';
import { useQueryClient } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useAction } from '#web/lib/forms/use-action.ts';
import { TextFilter } from '#web/ui/text-filter.tsx';
import { type FeedView, PAGE_SIZES } from './use-feed-view.ts';

const SIZE_CHOICES = PAGE_SIZES.map((size) => ({ value: String(size), label: `${size} rows` }));

function RefreshButton(): ReactNode {
  const queryClient = useQueryClient();
  const refresh = useAction({
    send: () =>
      Promise.all(['feeds', 'sources'].map((key) => queryClient.invalidateQueries({ queryKey: [key] }))),
  });
  return (
    <ActionIcon
      variant="default"
      size="input-sm"
      aria-label="Refresh"
      title="Refresh"
      aria-busy={refresh.isPending}
      onClick={() => refresh.mutate()}
    >
      <IconRefresh size={16} opacity={refresh.isPending ? 0.4 : 1} aria-hidden />
    </ActionIcon>
  );
}

/** The controls that every feed screen has beside its specified Filter button. */
export function FeedTools({ view }: { view: FeedView }): ReactNode {
  return (
    <>
      <TextFilter text={view.text ?? ''} onChange={(q) => view.change({ q })} />
      <NativeSelect
        aria-label="Rows per page"
        data={SIZE_CHOICES}
        value={view.rowsPerPage}
        onChange={(event) => view.resize(Number(event.currentTarget.value))}
      />
      <RefreshButton />
    </>
  );
}
