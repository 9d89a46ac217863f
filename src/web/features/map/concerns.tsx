import './concerns.css';
import { IconChevronRight, IconCircleCheck } from '@tabler/icons-react';
import { type UseQueryResult, useQuery } from '@tanstack/react-query';
import { type ReactNode, useMemo } from 'react';
import { Link } from 'react-router';
import type { Concerned, MapConcerns } from '#shared/api/incidents.ts';
import { incidentAddress } from '#shared/incidents.ts';
import { api } from '#web/lib/api.ts';
import { counted, formatCount, formatTitle } from '#web/lib/format.ts';
import { useMayWrite } from '#web/lib/session.ts';
import { LevelBadge } from '#web/ui/badges.tsx';
import { TextLink } from '#web/ui/buttons.tsx';

/* What the map says about us. Readers see none of it, as they see no watches. */

const REFRESH_MS = 30_000;

function useConcerns(): UseQueryResult<MapConcerns> {
  return useQuery({
    queryKey: ['alerts', 'map'],
    queryFn: api.mapConcerns,
    enabled: useMayWrite(),
    refetchInterval: REFRESH_MS,
  });
}

/** The ids of the events that concern us. */
export function useOurEvents(): ReadonlySet<string> {
  const ids = useConcerns().data?.eventIds;
  return useMemo(() => new Set(ids), [ids]);
}

/** It keeps its height whatever it says, so that the map never moves under a finger. */
export function AttentionLine(): ReactNode {
  const { data, isError } = useConcerns();
  if (!useMayWrite()) return null;
  const first = !isError && data?.first;
  return (
    <section
      className="attention"
      aria-label="Needs attention"
      data-level={first && data.unacknowledged > 0 ? first.level : undefined}
    >
      {isError && <p className="attention-note">Incidents could not be loaded. Trying again shortly.</p>}
      {!isError && data && !first && (
        <p className="attention-note">
          <IconCircleCheck size={16} aria-hidden />
          No open incidents
        </p>
      )}
      {first && (
        <>
          <Link className="attention-first" to={incidentAddress(first.id)}>
            <LevelBadge level={first.level} />
            <span>
              <bdi>{formatTitle(first.title)}</bdi>
              <small dir="auto">{firstOf(first.whom, first.others)}</small>
            </span>
          </Link>
          <Link className="attention-all" to="/alerts">
            {formatCount(data.open)} open
            <span>
              {data.unacknowledged > 0
                ? `, ${formatCount(data.unacknowledged)} not acknowledged`
                : ', all acknowledged'}
            </span>
            <IconChevronRight size={14} aria-hidden />
          </Link>
        </>
      )}
    </section>
  );
}

function firstOf([first, ...rest]: Concerned[], others: number): string {
  const more = rest.length + others;
  return first ? `${first.name}${more > 0 ? ` and ${formatCount(more)} more` : ''}` : '';
}

const PRESENCE = { there: '', left: 'has left', coming: 'still to come' };

function detailsOf({ km, headcount, presence = 'there' }: Concerned): string {
  const distance = typeof km === 'number' && `${formatCount(km)} km`;
  const people = typeof headcount === 'number' && counted(headcount, 'person', 'people');
  return [distance, people, PRESENCE[presence]].filter(Boolean).join(', ');
}

/** For an event's popup. */
export function WhomItConcerns({ eventId }: { eventId: string }): ReactNode {
  const isOurs = useOurEvents().has(eventId);
  const { data, isLoadingError } = useQuery({
    queryKey: ['alerts', 'map', eventId],
    queryFn: () => api.eventConcerns(eventId),
    enabled: isOurs,
  });
  if (!isOurs || data?.whom.length === 0) return null;
  return (
    <div className="event-concerns">
      <strong>Concerns us</strong>
      {isLoadingError && <span role="alert">Failed to load whom it concerns.</span>}
      {data?.incidentId && (
        <>
          <ul>
            {data.whom.map((each) => (
              <li key={JSON.stringify(each)}>
                <bdi>{each.name}</bdi> <span>{detailsOf(each)}</span>
              </li>
            ))}
            {data.others > 0 && <li>and {formatCount(data.others)} more</li>}
          </ul>
          <TextLink fz="inherit" to={incidentAddress(data.incidentId)}>
            Open the incident
          </TextLink>
        </>
      )}
    </div>
  );
}

/** What the marks on a marker mean. */
export function MarkerLegend(): ReactNode {
  const hasOurs = useOurEvents().size > 0;
  return (
    <ul className="marker-legend" aria-label="Marks on events">
      <li>
        <i data-level="severe" />
        Severe
      </li>
      <li>
        <i data-level="extreme" />
        Extreme
      </li>
      {hasOurs && (
        <li>
          <i data-ours />
          Ours
        </li>
      )}
    </ul>
  );
}
