import type { ReactNode } from 'react';
import { Page } from '#web/ui/page.tsx';
import { BriefFilter } from './brief-filter.tsx';
import { NEWS_COLUMNS } from './columns.tsx';
import { FeedTools } from './feed-tools.tsx';
import { PagedFeed } from './paged-feed.tsx';
import { useFilterOptions } from './queries.ts';
import { SourceFilter } from './source-filter.tsx';
import { TravelSearch } from './travel-search.tsx';
import { useFeedView } from './use-feed-view.ts';

const ROWS_PER_PAGE = 10;
const MESSAGES = {
  loading: 'Loading travel advice news...',
  failed: 'Failed to load travel advice data.',
  empty: 'No travel advice articles match the selected filters.',
};

export function TravelPage({ map }: { map?: ReactNode }): ReactNode {
  const view = useFeedView(ROWS_PER_PAGE);
  const source = view.read('source');
  const options = useFilterOptions('travel_advice', 'source');
  const choose = (value: string | undefined): void => view.change({ source: value });

  return (
    <Page
      title="Travel Advice"
      subtitle="Official guidance by country, and its latest changes. Times are in UTC."
    >
      <TravelSearch />
      {/* The map would push what a brief's link asked for out of sight. */}
      {view.brief ? <BriefFilter view={view} what="changes of level" /> : map}
      <PagedFeed
        collection="travel_advice"
        title="Travel Advice News"
        tools={
          <>
            <FeedTools view={view} />
            <SourceFilter queries={[options]} chosen={source} onChoose={choose} />
          </>
        }
        columns={NEWS_COLUMNS}
        filter={{ source }}
        view={view}
        messages={MESSAGES}
      />
    </Page>
  );
}
