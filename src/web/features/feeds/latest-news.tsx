import { Anchor } from '@mantine/core';
import type { ReactNode } from 'react';
import { Link, useNavigate } from 'react-router';
import { NEWS_COLUMNS } from './columns.tsx';
import { FeedTable } from './feed-table.tsx';

const LATEST_ROWS = 5;
const MESSAGES = {
  loading: 'Loading news data...',
  failed: 'Failed to load news feed.',
  empty: 'No articles found at this time.',
};

export function LatestNews(): ReactNode {
  const navigate = useNavigate();
  const allNews = (
    <Anchor component={Link} to="/news" fz={13} fw={500}>
      All news <span aria-hidden>→</span>
    </Anchor>
  );
  return (
    <FeedTable
      collection="cyber_news"
      title="Latest News Feed"
      actions={allNews}
      columns={NEWS_COLUMNS}
      rows={LATEST_ROWS}
      messages={MESSAGES}
      onOnlyNew={() => navigate('/news?new=true')}
    />
  );
}
