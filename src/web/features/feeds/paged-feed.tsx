import { Button } from '@mantine/core';
import { IconDownload } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import type { FeedCollection } from '#shared/feeds/collections.ts';
import { api } from '#web/lib/api.ts';
import { usePaging } from '#web/lib/use-paging.ts';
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
  const filter = { ...table.filter, q: view.text };

  const actions = (
    <>
      {table.actions}
      <Button
        component="a"
        href={api.feedExportAddress(table.collection, filter)}
        download
        variant="default"
        size="xs"
        leftSection={<IconDownload size={14} aria-hidden />}
      >
        Export CSV
      </Button>
    </>
  );
  const columns = withNewMarks(table.columns, lastVisit);
  return <FeedTable {...table} actions={actions} columns={columns} filter={filter} rows={paging} />;
}
