import type { ReactNode } from 'react';
import { Navigate, useParams } from 'react-router';
import { titleCase } from '#shared/text.ts';
import { WATCH_COLLECTIONS, type WatchCollection } from '#shared/watches/kinds.ts';
import { Card } from '#web/ui/card.tsx';
import { Page } from '#web/ui/page.tsx';
import { Tab, Tabs } from '#web/ui/tabs.tsx';
import { useWatchCount } from './queries.ts';
import { WatchList } from './watch-list.tsx';

function KindTab({ collection, isCurrent }: { collection: WatchCollection; isCurrent: boolean }): ReactNode {
  const count = useWatchCount(collection);
  return (
    <Tab label={titleCase(collection)} to={`/watchlist/${collection}`} count={count} isCurrent={isCurrent} />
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
      <Card>
        <Tabs label="Kinds of watch">
          {WATCH_COLLECTIONS.map((collection) => (
            <KindTab key={collection} collection={collection} isCurrent={collection === current} />
          ))}
        </Tabs>
        <WatchList key={current} collection={current} />
      </Card>
    </Page>
  );
}
