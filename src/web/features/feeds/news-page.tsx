import type { ReactNode } from 'react';
import type { NewsCollection } from '#shared/feeds/collections.ts';
import { useAddressState } from '#web/lib/use-address-state.ts';
import { usePaging } from '#web/lib/use-paging.ts';
import { Page } from '#web/ui/page.tsx';
import { NEWS_COLUMNS } from './columns.tsx';
import { FeedTable } from './feed-table.tsx';
import { useFilterOptions } from './queries.ts';
import { SourceFilter } from './source-filter.tsx';

const ROWS_PER_PAGE = 5;

interface NewsSectionProps {
  collection: NewsCollection;
  title: string;
  pageParameter: string;
  source: string | undefined;
}

function NewsSection({ collection, title, pageParameter, source }: NewsSectionProps): ReactNode {
  const paging = usePaging(ROWS_PER_PAGE, pageParameter);
  const messages = {
    loading: 'Loading news...',
    failed: 'Failed to load news data.',
    empty: `No ${title} articles found.`,
  };
  return (
    <FeedTable
      collection={collection}
      title={title}
      columns={NEWS_COLUMNS}
      filter={{ source }}
      rows={paging}
      messages={messages}
    />
  );
}

export function NewsPage(): ReactNode {
  const [parameters, change] = useAddressState();
  const source = parameters.get('source') || undefined;
  const options = [useFilterOptions('cyber_news', 'source'), useFilterOptions('geo_news', 'source')];
  const choose = (value: string | undefined): void =>
    change({ source: value, cyberPage: undefined, geoPage: undefined });

  return (
    <Page
      title="News"
      subtitle="The newest headlines first. Times are in UTC."
      actions={<SourceFilter queries={options} chosen={source} onChoose={choose} />}
    >
      <NewsSection collection="cyber_news" title="Cyber News" pageParameter="cyberPage" source={source} />
      <NewsSection collection="geo_news" title="Geopolitical News" pageParameter="geoPage" source={source} />
    </Page>
  );
}
