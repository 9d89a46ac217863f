import type { ReactNode } from 'react';
import { spanText } from '#shared/briefs.ts';
import type { FeedCollection } from '#shared/feeds/collections.ts';
import { api } from '#web/lib/api.ts';
import { usePaging } from '#web/lib/use-paging.ts';
import { ExportCsvButton } from '#web/ui/export-csv-button.tsx';
import { FeedTable, type FeedTableProps } from './feed-table.tsx';
import { withNewMarks } from './new-marks.tsx';
import { useLastVisit } from './queries.ts';
import type { FeedView } from './use-feed-view.ts';

interface PagedFeedProps<Name extends FeedCollection> extends Omit<FeedTableProps<Name>, 'rows'> {
  view: FeedView;
  pageParameter?: string;
}

/** A feed's table on its own screen: paged, narrowed by text, marked where new, and exportable. */
export function PagedFeed<Name extends FeedCollection>({
  view,
  pageParameter,
  ...table
}: PagedFeedProps<Name>): ReactNode {
  const paging = usePaging(view.rowsPerPage, pageParameter);
  const lastVisit = useLastVisit(table.collection);
  const filter = { ...table.filter, q: view.text, brief: view.brief && spanText(view.brief) };

  const actions = (
    <>
      {table.actions}
      <ExportCsvButton address={api.feedExportAddress(table.collection, filter)} />
    </>
  );
  const columns = withNewMarks(table.columns, lastVisit);
  return <FeedTable {...table} actions={actions} columns={columns} filter={filter} rows={paging} />;
}
