import type { ReactNode } from 'react';
import { spanText } from '#shared/briefs.ts';
import type { FeedCollection } from '#shared/feeds/kinds.ts';
import { api } from '#web/lib/api.ts';
import { usePaging } from '#web/lib/use-paging.ts';
import { ExportCsvButton } from '#web/ui/export-csv-button.tsx';
import { FeedTable, type FeedTableProps } from './feed-table.tsx';
import type { FeedView } from './use-feed-view.ts';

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
      <ExportCsvButton address={api.feedExportAddress(table.collection, filter)} />
    </>
  );
  return <FeedTable {...table} actions={actions} filter={filter} rows={paging} onOnlyNew={onOnlyNew} />;
}
