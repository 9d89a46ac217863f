import { ActionIcon, Alert, Group } from '@mantine/core';
import { IconRefresh } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { type Span, spanIn, spanText } from '#shared/briefs.ts';
import type { FeedCollection } from '#shared/feeds/kinds.ts';
import { writtenDate, writtenUtc } from '#shared/written-dates.ts';
import { useAddressState, usePaging } from '#web/lib/address.ts';
import { api, useReread } from '#web/lib/api.ts';
import { useAction } from '#web/lib/forms/use-action.ts';
import { DownloadButton, SmallButton } from '#web/ui/buttons.tsx';
import { Picker } from '#web/ui/choices.tsx';
import { TextFilter } from '#web/ui/filters.tsx';
import { FeedTable, type FeedTableProps } from './feed-table.tsx';

const PAGE_SIZES = [5, 10, 25, 50, 100];

/** A feed screen's filters and page size, as kept in the address. */
export interface FeedView {
  text: string | undefined;
  /** The time of the brief whose link led here. */
  brief: Span | undefined;
  rowsPerPage: number;
  read: (name: string) => string | undefined;
  /** Any change returns each of the screen's tables to page 1. */
  change: (filters: Record<string, string | undefined>) => void;
  resize: (rowsPerPage: string) => void;
}

export function useFeedView(defaultRows: number, pageParameters = ['page']): FeedView {
  const [parameters, changeAddress] = useAddressState();
  const firstPages = Object.fromEntries(pageParameters.map((name) => [name, undefined]));
  const read: FeedView['read'] = (name) => parameters.get(name) || undefined;
  const change: FeedView['change'] = (filters) => changeAddress({ ...filters, ...firstPages });

  return {
    text: read('q'),
    brief: spanIn(read('brief') ?? ''),
    rowsPerPage: PAGE_SIZES.find((size) => String(size) === read('rows')) ?? defaultRows,
    read,
    change,
    resize: (rows) => change({ rows: Number(rows) === defaultRows ? undefined : rows }),
  };
}

/** Says that a link from a brief has narrowed the screen to what that brief counts, and clears that. */
export function BriefFilter({ view, what }: { view: FeedView; what: string }): ReactNode {
  if (!view.brief) return null;
  return (
    <Alert role="status" py="xs">
      <Group gap="xs" justify="space-between">
        <span>
          Only {what} that arrived from {writtenDate(view.brief.from)} to {writtenUtc(view.brief.to)}, as in
          the brief.
        </span>
        <SmallButton onClick={() => view.change({ brief: undefined })}>Show all</SmallButton>
      </Group>
    </Alert>
  );
}

const SIZE_CHOICES = PAGE_SIZES.map((size) => ({ value: String(size), label: `${size} rows` }));

function RefreshButton(): ReactNode {
  const refresh = useAction({ send: useReread('feeds', 'sources') });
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

/** The controls that every feed screen has beside its Filter button. */
export function FeedTools({ view }: { view: FeedView }): ReactNode {
  return (
    <>
      <TextFilter text={view.text ?? ''} onChange={(q) => view.change({ q })} />
      <Picker
        aria-label="Rows per page"
        data={SIZE_CHOICES}
        value={String(view.rowsPerPage)}
        onChange={view.resize}
      />
      <RefreshButton />
    </>
  );
}

interface PagedFeedProps<Name extends FeedCollection>
  extends Omit<FeedTableProps<Name>, 'rows' | 'onOnlyNew'> {
  view: FeedView;
  pageParameter?: string;
}

/** A feed's table on its own screen: paged, narrowed by text or to what is new, and exportable. */
export function PagedFeed<Name extends FeedCollection>({
  view,
  pageParameter,
  ...table
}: PagedFeedProps<Name>): ReactNode {
  const paging = usePaging(view.rowsPerPage, pageParameter);
  const filter = {
    ...table.filter,
    q: view.text,
    brief: view.brief && spanText(view.brief),
    new: view.read('new') && 'true',
  };
  const onOnlyNew = (isOn: boolean): void => view.change({ new: isOn ? 'true' : undefined });

  const actions = (
    <>
      {table.actions}
      <DownloadButton size="xs" href={api.feedExportAddress(table.collection, filter)}>
        Export CSV
      </DownloadButton>
    </>
  );
  return <FeedTable {...table} actions={actions} filter={filter} rows={paging} onOnlyNew={onOnlyNew} />;
}
