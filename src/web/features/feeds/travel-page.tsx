import type { ReactNode } from 'react';
import { useAddressState } from '#web/lib/use-address-state.ts';
import { usePaging } from '#web/lib/use-paging.ts';
import { Page } from '#web/ui/page.tsx';
import { NEWS_COLUMNS } from './columns.tsx';
import { FeedTable } from './feed-table.tsx';
import { useFilterOptions } from './queries.ts';
import { SourceFilter } from './source-filter.tsx';
import { TravelSearch } from './travel-search.tsx';

const ROWS_PER_PAGE = 10;
const MESSAGES = {
  loading: 'Loading travel advice news...',
  failed: 'Failed to load travel advice data.',
  empty: 'No travel advice articles match the selected filters.',
};

export function TravelPage(): ReactNode {
  const [parameters, change] = useAddressState();
  const source = parameters.get('source') || undefined;
  const options = useFilterOptions('travel_advice', 'source');
  const paging = usePaging(ROWS_PER_PAGE);
  const choose = (value: string | undefined): void => change({ source: value, page: undefined });

  return (
    <Page
      title="Travel Advice"
      subtitle="Official guidance by country, and its latest changes. Times are in UTC."
    >
      <TravelSearch />
      <FeedTable
        collection="travel_advice"
        title="Travel Advice News"
        actions={<SourceFilter queries={[options]} chosen={source} onChoose={choose} />}
        columns={NEWS_COLUMNS}
        filter={{ source }}
        rows={paging}
        messages={MESSAGES}
      />
    </Page>
  );
}
