import type { ReactNode } from 'react';
import { Page } from '#web/ui/page.tsx';
import { NEWS_COLUMNS } from './columns.tsx';
import { BriefFilter, FeedTools, PagedFeed, useFeedView } from './feed-view.tsx';
import { SourceFilter } from './option-filters.tsx';
import { useFilterOptions } from './queries.ts';

const ROWS_PER_PAGE = 5;
const SECTIONS = [
  { collection: 'cyber_news', title: 'Cyber News', pageParameter: 'cyberPage' },
  { collection: 'geo_news', title: 'Geopolitical News', pageParameter: 'geoPage' },
] as const;
const PAGE_PARAMETERS = SECTIONS.map(({ pageParameter }) => pageParameter);

export function NewsPage(): ReactNode {
  const view = useFeedView(ROWS_PER_PAGE, PAGE_PARAMETERS);
  const source = view.read('source');
  const options = [useFilterOptions('cyber_news', 'source'), useFilterOptions('geo_news', 'source')];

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
