import type { ReactNode } from 'react';
import { Link, Navigate, useParams } from 'react-router';
import { titleCase } from '#shared/text.ts';
import { WATCH_COLLECTIONS, type WatchCollection } from '#shared/watchlist.ts';
import { formatCount } from '#web/lib/format.ts';
import { Page } from '#web/ui/page.tsx';
import { useWatchCount } from './queries.ts';
import { WatchList } from './watch-list.tsx';
import classes from './watchlist.module.css';

function Tab({ collection, isCurrent }: { collection: WatchCollection; isCurrent: boolean }): ReactNode {
  const count = useWatchCount(collection);
  return (
    <Link to={`/watchlist/${collection}`} aria-current={isCurrent && 'page'}>
      {titleCase(collection)} {count !== undefined && <span>{formatCount(count)}</span>}
    </Link>
  );
}

export function WatchlistPage(): ReactNode {
  const { collection: written = 'sites' } = useParams();
  const current = WATCH_COLLECTIONS.find((collection) => collection === written);
  if (!current) return <Navigate to="/watchlist" replace />;

  return (
    <Page
      title="Watchlist"
      subject={titleCase(current)}
      subtitle="What is ours. Everything collected is matched against it."
    >
      <nav aria-label="Kinds of watch" className={classes.tabs}>
        {WATCH_COLLECTIONS.map((collection) => (
          <Tab key={collection} collection={collection} isCurrent={collection === current} />
        ))}
      </nav>
      <WatchList key={current} collection={current} />
    </Page>
  );
}
