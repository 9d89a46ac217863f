import { Group } from '@mantine/core';
import type { ReactNode } from 'react';
import type { FeedItem } from '#shared/api/feeds.ts';
import type { FeedCollection } from '#shared/feeds/kinds.ts';
import type { FeedFilter } from '#web/lib/api/feeds.ts';
import type { Paging } from '#web/lib/use-paging.ts';
import { Card } from '#web/ui/card.tsx';
import { type Column, DataTable } from '#web/ui/data-table.tsx';
import { Pager } from '#web/ui/pager.tsx';
import { Empty, Loaded } from '#web/ui/states.tsx';
import { FeedSources, WhyEmpty } from './feed-sources.tsx';
import { FeedWarning, Freshness } from './freshness.tsx';
import { NewBar, withNewMarks } from './new-marks.tsx';
import { useFeed, useNewItems } from './queries.ts';

export interface FeedTableProps<Name extends FeedCollection> {
  collection: Name;
  title: string;
  actions?: ReactNode;
  /** A row of controls above the table. */
  tools?: ReactNode;
  columns: readonly Column<FeedItem<Name>>[];
  filter?: FeedFilter;
  /** Either pages of rows, or a number of the newest. */
  rows: Paging | number;
  messages: { loading: string; failed: string; empty: string };
  onOnlyNew: (isOn: boolean) => void;
}

export function FeedTable<Name extends FeedCollection>({
  collection,
  title,
  actions,
  tools,
  columns,
  filter = {},
  rows,
  messages,
  onOnlyNew,
}: FeedTableProps<Name>): ReactNode {
  const isPaged = typeof rows !== 'number';
  const query = { ...filter, ...(isPaged ? rows.range : { limit: rows }) };
  const feed = useFeed(collection, query);
  const marks = useNewItems(collection, query, feed.data);
  // An item may have arrived between the two requests.
  const newIds = feed.data?.items.map(({ id }) => id).filter((id) => marks.data?.ids.includes(id)) ?? [];
  const isFiltered = Object.values(filter).some(Boolean);

  return (
    <div>
      <Card
        title={title}
        actions={
          <Group gap="0.25rem 0.75rem">
            <Freshness collection={collection} />
            {actions}
          </Group>
        }
      >
        <FeedWarning collection={collection} />
        {tools && (
          <Group gap="xs" px="md" py={8}>
            {tools}
          </Group>
        )}
        <Loaded query={feed} loading={messages.loading} failed={messages.failed}>
          {({ items, total }) => (
            <>
              {marks.data && (
                <NewBar
                  collection={collection}
                  filter={filter}
                  found={{ ...marks.data, ids: newIds }}
                  isOutdated={feed.isPlaceholderData || marks.isPlaceholderData}
                  onOnlyNew={onOnlyNew}
                />
              )}
              {total === 0 ? (
                <Empty message={messages.empty}>{!isFiltered && <WhyEmpty collection={collection} />}</Empty>
              ) : (
                <DataTable label={title} columns={withNewMarks(columns, newIds)} rows={items} />
              )}
              {isPaged && <Pager paging={rows} total={total} />}
            </>
          )}
        </Loaded>
      </Card>
      <FeedSources collection={collection} />
    </div>
  );
}
