import './incident-map.css';
import { useCallbackRef } from '@mantine/hooks';
import { useQuery } from '@tanstack/react-query';
import { type ReactElement, useDeferredValue, useEffect, useState } from 'react';
import { useAddressState } from '#web/lib/address.ts';
import { api } from '#web/lib/api.ts';
import { useMayWrite } from '#web/lib/session.ts';
import { MapNotice } from '#web/ui/map/map-popup.tsx';
import { WorldMap } from '#web/ui/map/world-map.tsx';
import { MarkerLegend } from './concerns.tsx';
import { EventLayer } from './event-layer.tsx';
import { EventList } from './event-list.tsx';
import { EventPopup, LinkedEvent } from './event-popup.tsx';
import { CategoryPanel, MapToolbar } from './map-controls.tsx';
import { categoryParameter, EventsNotice, useMapEvents, useShownEvents } from './map-events.tsx';
import { type Pin, useGrouping } from './pins.ts';
import type { ReportedEvent } from './reports.tsx';
import { ReportForm } from './reports.tsx';
import { SiteLayer, SitesSwitch } from './site-layer.tsx';

export function IncidentMap(): ReactElement {
  const query = useMapEvents();
  const [parameters, change] = useAddressState();
  const { filter, counts, shown, linked } = useShownEvents(query, parameters);
  const [opened, setOpened] = useState<Pin | null>(null);
  const [isListing, setListing] = useState(false);
  const [report, setReport] = useState<{ event?: ReportedEvent } | null>(null);
  const grouping = useGrouping();
  const mayWrite = useMayWrite();
  const sites = useQuery({
    queryKey: ['watchlist', 'sites', 'all'],
    queryFn: () => api.allWatches('sites'),
    enabled: mayWrite,
  });
  const [showsSites, setShowsSites] = useState(true);
  // Deferred, so that the events get a frame to themselves.
  const awaitsEvents = useDeferredValue(!query.isFetched, true);
  const linkedId = parameters.get('event');

  // A link to an event takes over from whichever popup was open.
  useEffect(() => {
    if (linkedId) setOpened(null);
  }, [linkedId]);

  const changeFilter = useCallbackRef((changes: Record<string, string | string[]>): void => {
    setOpened(null);
    change({ ...changes, event: undefined });
  });

  function closePopup(): void {
    setOpened(null);
    if (linkedId) change({ event: undefined });
  }

  const startReport = useCallbackRef((event?: ReportedEvent): void => {
    closePopup();
    setReport(report ?? { event });
  });

  function showSaved(id: string): void {
    setReport(null);
    change({ event: id });
  }

  const popup = { events: shown, onClose: closePopup, onCorrect: report ? undefined : startReport };
  const aside = (
    <>
      {report && <ReportForm event={report.event} onSaved={showSaved} onCancel={() => setReport(null)} />}
      {!report && isListing && <EventList events={shown} onOpen={setOpened} />}
    </>
  );

  return (
    <div className={report ? 'incident-map taking-report' : 'incident-map'}>
      <MapToolbar
        days={filter.days}
        level={filter.level}
        onFilter={changeFilter}
        isListing={isListing && !report}
        onListing={report ? undefined : setListing}
        onReport={mayWrite ? startReport : undefined}
      />
      <WorldMap
        label="Incident map"
        height={600}
        start={{ centre: [20, 0], zoom: 2 }}
        aside={aside}
        awaitsContent={awaitsEvents}
      >
        <EventsNotice query={query} />
        {linkedId && !linked && query.data && (
          <MapNotice>The linked event is no longer on the map.</MapNotice>
        )}
        {showsSites && sites.data && !awaitsEvents && (
          <SiteLayer sites={sites.data} givesWay={Boolean(opened || linked || report)} />
        )}
        <EventLayer events={shown} grouping={grouping} onOpen={setOpened} />
        {opened && <EventPopup key={opened.key} pin={opened} {...popup} />}
        {!opened && linked && <LinkedEvent key={linked.id} event={linked} {...popup} />}
      </WorldMap>
      <CategoryPanel
        filter={filter.categories}
        counts={counts}
        onChange={(categories) => changeFilter({ category: categoryParameter(categories) })}
        grouping={grouping}
        showing={shown.length}
      >
        <MarkerLegend />
        <SitesSwitch query={sites} checked={showsSites} onChange={setShowsSites} />
      </CategoryPanel>
    </div>
  );
}
