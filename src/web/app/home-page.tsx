import { lazy, type ReactNode, Suspense } from 'react';
import { EventSources } from '#web/features/feeds/event-sources.tsx';
import { FeedWarning } from '#web/features/feeds/freshness.tsx';
import { LatestNews } from '#web/features/feeds/latest-news.tsx';
import { Card } from '#web/ui/card.tsx';
import { Page } from '#web/ui/page.tsx';
import { Loading } from '#web/ui/states.tsx';

const IncidentMap = lazy(async () => ({
  default: (await import('#web/features/map/incident-map.tsx')).IncidentMap,
}));

function MapPlaceholder(): ReactNode {
  return (
    <Card>
      <Loading message="Loading map..." height={600} />
    </Card>
  );
}

export function HomePage(): ReactNode {
  return (
    <Page
      title="Global Intelligence Map"
      subtitle="Incidents worldwide, by category. Select a marker for details."
    >
      <FeedWarning collection="scraped_events" alone />
      <div>
        <Suspense fallback={<MapPlaceholder />}>
          <IncidentMap />
        </Suspense>
        <EventSources />
      </div>
      <LatestNews />
    </Page>
  );
}
