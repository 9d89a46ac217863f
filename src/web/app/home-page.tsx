import type { ReactNode } from 'react';
import { EVENTS } from '#shared/feeds/kinds.ts';
import { LatestNews } from '#web/features/feeds/columns.tsx';
import { EventSources, FeedWarning } from '#web/features/feeds/feed-sources.tsx';
import { AttentionLine } from '#web/features/map/concerns.tsx';
import { IncidentMap } from '#web/features/map/incident-map.tsx';
import { Page } from '#web/ui/page.tsx';

export function HomePage(): ReactNode {
  return (
    <Page
      title="Global Intelligence Map"
      subtitle="Incidents worldwide, by category. Select a marker for details."
    >
      <FeedWarning collection={EVENTS} alone />
      <div>
        <AttentionLine />
        <IncidentMap />
        <EventSources />
      </div>
      <LatestNews />
    </Page>
  );
}
