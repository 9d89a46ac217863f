import type { ReactNode } from 'react';
import { EventSources } from '#web/features/feeds/event-sources.tsx';
import { FeedWarning } from '#web/features/feeds/freshness.tsx';
import { LatestNews } from '#web/features/feeds/latest-news.tsx';
import { IncidentMap } from '#web/features/map/incident-map.tsx';
import { Page } from '#web/ui/page.tsx';

export function HomePage(): ReactNode {
  return (
    <Page
      title="Global Intelligence Map"
      subtitle="Incidents worldwide, by category. Select a marker for details."
    >
      <FeedWarning collection="scraped_events" alone />
      <div>
        <IncidentMap />
        <EventSources />
      </div>
      <LatestNews />
    </Page>
  );
}
