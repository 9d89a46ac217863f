import { useQueries } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { DEFAULT_NEWS, FEED_KINDS, NEWS_COLLECTIONS } from '#shared/feeds/kinds.ts';
import { titleCase } from '#shared/text.ts';
import { Page } from '#web/ui/page.tsx';
import { NEWS_COLUMNS } from './columns.tsx';
import { BriefFilter, FeedTools, PagedFeed, useFeedView } from './feed-view.tsx';
import { SourceFilter } from './option-filters.tsx';
import { filterOptionsQuery } from './queries.ts';

const ROWS_PER_PAGE = 5;
/** A table for each news feed that this screen shows. That of `geo_news` keeps its page number in `geoPage`. */
const SECTIONS = NEWS_COLLECTIONS.filter(
  (name) => FEED_KINDS[name].path === FEED_KINDS[DEFAULT_NEWS].path,
).map((collection) => ({
  collection,
  title: titleCase(FEED_KINDS[collection].label.replaceAll(' ', '-')),
  pageParameter: `${collection.replace(/_news$/, '')}Page`,
}));
const PAGE_PARAMETERS = SECTIONS.map(({ pageParameter }) => pageParameter);

export function NewsPage(): ReactNode {
  const view = useFeedView(ROWS_PER_PAGE, PAGE_PARAMETERS);
  const source = view.read('source');
  const options = useQueries({
    queries: SECTIONS.map(({ collection }) => filterOptionsQuery(collection, 'source')),
  });
  const actions = (
    <>
      <FeedTools view={view} />
      <SourceFilter queries={options} chosen={source} onChoose={(value) => view.change({ source: value })} />
    </>
  );
  return (
    <Page title="News" subtitle="The newest headlines first. Times are in UTC." actions={actions}>
      <BriefFilter view={view} what="headlines" />
      {SECTIONS.map((section) => (
        <PagedFeed
          key={section.collection}
          {...section}
          view={view}
          columns={NEWS_COLUMNS}
          filter={{ source }}
          messages={{
            loading: 'Loading news...',
            failed: 'Failed to load news data.',
            empty: `No ${section.title} articles found.`,
          }}
        />
      ))}
    </Page>
  );
}
