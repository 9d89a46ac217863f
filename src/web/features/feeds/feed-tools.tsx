import { ActionIcon, NativeSelect, TextInput } from '@mantine/core';
import { useDebouncedCallback } from '@mantine/hooks';
import { IconRefresh, IconSearch } from '@tabler/icons-react';
import { useMutation, useQueryClient } from '@tanstack/react-query';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { type FeedView, PAGE_SIZES } from './use-feed-view.ts';

const TYPING_PAUSE_MS = 250;
const SIZE_CHOICES = PAGE_SIZES.map((size) => ({ value: String(size), label: `${size} rows` }));

function TextFilter({ view: { text = '', change } }: { view: FeedView }): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  const [typed, setTyped] = useState(text);
  const apply = useDebouncedCallback((value: string) => change({ q: value.trim() }), TYPING_PAUSE_MS);

  // A link may change the address, but one that lags behind the typing must not overwrite it.
  useEffect(() => {
    if (document.activeElement !== input.current) setTyped(text);
  }, [text]);

  return (
    <TextInput
      ref={input}
      flex="1 1 auto"
      aria-label="Narrow by text"
      placeholder="Narrow by text"
      maxLength={200}
      leftSection={<IconSearch size={16} aria-hidden />}
      value={typed}
      onChange={({ currentTarget: { value } }) => {
        setTyped(value);
        apply(value);
      }}
    />
  );
}

function RefreshButton(): ReactNode {
  const queryClient = useQueryClient();
  const refresh = useMutation({
    mutationFn: () =>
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
      <TextFilter view={view} />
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
