import { IconButton } from '#web/ui/buttons.tsx';
import './event-popup.css';
import { Group } from '@mantine/core';
import { IconChevronLeft, IconChevronRight } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import type { Map as LeafletMap } from 'leaflet';
import { type ReactElement, useLayoutEffect, useState } from 'react';
import type { EventFields, MapEvent } from '#shared/api/feeds.ts';
import { countriesOfEvent, countryName } from '#shared/countries/countries.ts';
import { isStaffReport } from '#shared/feeds/events.ts';
import { EVENTS } from '#shared/feeds/kinds.ts';
import { webLink } from '#shared/web-link.ts';
import { writtenUtc } from '#shared/written-dates.ts';
import { api } from '#web/lib/api.ts';
import { formatTitle } from '#web/lib/format.ts';
import { LevelBadge, StandingBadges } from '#web/ui/badges.tsx';
import { Fact } from '#web/ui/card.tsx';
import { MapPopup } from '#web/ui/map/map-popup.tsx';
import { nearestLongitude, useMap } from '#web/ui/map/map-view.ts';
import { WriteAbout } from '#web/ui/write-about.tsx';
import { CategoryBadge } from './categories.tsx';
import { useOurEvents, WhomItConcerns } from './concerns.tsx';
import { eventPin, MARKER_SIZE, type Pin } from './pins.ts';
import { ReportActions, type ReportedEvent, type ReportHandlers } from './reports.tsx';

type EventFactsProps = { event: EventFields };

function orNotAvailable(text: string | null | undefined): string {
  return text?.trim() || 'N/A';
}

/** The severity as the source wrote it, then the portal's level for it. */
function Severity({ event: { severity, level } }: EventFactsProps): ReactElement | string {
  const words = severity?.trim();
  if (!words || !level) return orNotAvailable(words);
  return (
    <>
      {words.toLowerCase() !== level && <span>{words}</span>}{' '}
      <span title="On the scale common to all sources">
        <LevelBadge level={level} />
      </span>
    </>
  );
}

function Credit({ source, link }: Pick<EventFields, 'source' | 'link'>): ReactElement | null {
  const address = webLink(link);
  if (!source && !address) return null;
  return (
    <div className="event-source">
      {source && <span>Source: {source}</span>}
      {address && (
        <a href={address} target="_blank" rel="noopener noreferrer" title={source ?? undefined}>
          Open report
        </a>
      )}
    </div>
  );
}

function EventFacts({ event }: EventFactsProps): ReactElement {
  const countries = countriesOfEvent(event).map(countryName);
  const credits = event.credits?.length ? event.credits : [{ source: event.source, link: event.link }];
  return (
    <>
      {(event.ended || event.unverified) && (
        <Group gap={6} mb={8}>
          <StandingBadges event={event} />
        </Group>
      )}
      <dl>
        <Fact term="Category">{event.category?.trim() || 'Other'}</Fact>
        <Fact term="Severity">
          <Severity event={event} />
        </Fact>
        <Fact term="Date">{orNotAvailable(event.event_date && writtenUtc(event.event_date))}</Fact>
        <Fact term="Location">{orNotAvailable(event.location)}</Fact>
        <Fact term={countries.length > 1 ? 'Countries' : 'Country'}>{countries.join(', ')}</Fact>
        <Fact term="Reported by">{event.reportedBy}</Fact>
        <Fact term="Corrected by">{event.correctedBy}</Fact>
      </dl>
      {event.description && <p>{event.description}</p>}
      {credits.map((credit) => (
        <Credit key={`${credit.source} ${credit.link}`} {...credit} />
      ))}
    </>
  );
}

/** The title shows at once, from the marker; the rest of the event is read when it is asked for. */
function EventDetails({ event, ...handlers }: ReportHandlers & { event: MapEvent }): ReactElement {
  const query = useQuery({
    queryKey: ['map', 'event', event.id],
    queryFn: () => api.feedItem(EVENTS, event.id),
  });
  return (
    <div className="event-details">
      <h2>
        <CategoryBadge category={event.category} />
        {formatTitle(event.title)}
      </h2>
      <WhomItConcerns eventId={event.id} />
      {query.data && <EventFacts event={query.data} />}
      {query.data && (
        <WriteAbout subject="event" title={query.data.title ?? ''} addresses={[query.data.link]} />
      )}
      {query.data && isStaffReport(query.data) && (
        <ReportActions key={event.id} event={query.data} {...handlers} />
      )}
      {query.isPending && <p className="event-pending">Loading event...</p>}
      {query.isLoadingError && <p role="alert">Failed to load this event.</p>}
    </div>
  );
}

export interface EventPopupProps {
  pin: Pin;
  /** All the events on the map. */
  events: MapEvent[];
  /** Leaves out the events that the pin covers, for when the zoom is about to change. */
  alone?: boolean;
  onClose: () => void;
  /** Missing while another report is being written. */
  onCorrect?: (event: ReportedEvent) => void;
}

/** The pin's own events, then those whose markers it mostly covers. */
function idsAt(map: LeafletMap, pin: Pin, events: MapEvent[]): string[] {
  const centre = map.project([pin.latitude, pin.longitude]);
  const covered = events.filter(({ latitude, longitude }) => {
    const position = map.project([latitude, nearestLongitude(longitude, pin.longitude)]);
    return position.distanceTo(centre) < MARKER_SIZE / 2;
  });
  return [...new Set([...pin.events, ...covered].map((event) => event.id))];
}

/** Steps through every event under a marker, so that none hides another. */
export function EventPopup({ pin, events, alone, onClose, onCorrect }: EventPopupProps): ReactElement | null {
  const map = useMap();
  const [ids] = useState(() => (alone ? pin.events.map(({ id }) => id) : idsAt(map, pin, events)));
  const [position, setPosition] = useState(0);
  const step = (by: number): void => setPosition((position + by + ids.length) % ids.length);

  const ours = useOurEvents();
  const isOurs = ids.some((each) => ours.has(each));

  const id = ids[position];
  const event = events.find((candidate) => candidate.id === id);
  if (!event) return null;

  return (
    <MapPopup
      latitude={pin.latitude}
      longitude={pin.longitude}
      label="Event details"
      clearsFlags={isOurs}
      onClose={onClose}
    >
      <div aria-live="polite">
        <EventDetails event={event} onCorrect={onCorrect} onWithdrawn={onClose} />
      </div>
      {ids.length > 1 && (
        <div className="event-stepper">
          <IconButton
            icon={IconChevronLeft}
            iconSize={16}
            label="Previous event here"
            onClick={() => step(-1)}
          />
          {position + 1} of {ids.length} events here
          <IconButton icon={IconChevronRight} iconSize={16} label="Next event here" onClick={() => step(1)} />
        </div>
      )}
    </MapPopup>
  );
}

const REGIONAL_ZOOM = 5;

/** The popup of the event that the address names, with the map centred on it. */
export function LinkedEvent({
  event,
  ...popup
}: Omit<EventPopupProps, 'pin'> & { event: MapEvent }): ReactElement {
  const map = useMap();
  const { latitude, longitude } = event;

  // Before the popup opens, since it then pans the map to fit itself.
  useLayoutEffect(() => {
    map.setView([latitude, longitude], Math.max(map.getZoom(), REGIONAL_ZOOM), { animate: false });
  }, [map, latitude, longitude]);

  return <EventPopup pin={eventPin(event, longitude)} alone {...popup} />;
}
