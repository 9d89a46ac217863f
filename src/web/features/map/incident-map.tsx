import './incident-map.css';
import { Switch } from '@mantine/core';
import { type ReactElement, useId, useMemo, useState } from 'react';
import type { MapEvent } from '#shared/api/feeds.ts';
import { WorldMap } from '#web/ui/map/world-map.tsx';
import { type CategoryFilter, countByCategory, filterByCategory } from './category-filter.ts';
import { CategoryToggles } from './category-toggles.tsx';
import { EventLayer } from './event-layer.tsx';
import { EventPopup } from './event-popup.tsx';
import { EventsNotice } from './events-notice.tsx';
import type { Pin } from './pins.ts';
import { useGrouping } from './use-grouping.ts';
import { useMapEvents } from './use-map-events.ts';

const NO_EVENTS: MapEvent[] = [];

export function IncidentMap(): ReactElement {
  const query = useMapEvents();
  const [filter, setFilter] = useState<CategoryFilter>('all');
  const [opened, setOpened] = useState<Pin | null>(null);
  const grouping = useGrouping();
  const headingId = useId();

  const events = query.data?.items ?? NO_EVENTS;
  const counts = useMemo(() => countByCategory(events), [events]);
  const shown = useMemo(() => filterByCategory(events, filter), [events, filter]);

  function changeFilter(next: CategoryFilter): void {
    setFilter(next);
    setOpened(null);
  }

  return (
    <div className="incident-map">
      <WorldMap label="Incident map" height={600} start={{ centre: [20, 0], zoom: 2 }}>
        <EventsNotice query={query} />
        <EventLayer events={shown} grouping={grouping} onOpen={setOpened} />
        {opened && (
          <EventPopup key={opened.key} pin={opened} events={shown} onClose={() => setOpened(null)} />
        )}
      </WorldMap>
      <section className="map-panel" aria-labelledby={headingId}>
        <h2 id={headingId}>Filter Categories</h2>
        <CategoryToggles filter={filter} counts={counts} onChange={changeFilter} />
        <div className="map-panel-foot">
          <Switch
            size="xs"
            label="Group nearby"
            checked={grouping.on}
            disabled={grouping.locked}
            onChange={(event) => grouping.choose(event.currentTarget.checked)}
          />
          {grouping.locked && <small>Zoom in or filter to ungroup.</small>}
          <p aria-live="polite">
            Showing <strong>{shown.length}</strong> events
          </p>
        </div>
      </section>
    </div>
  );
}
