import { Group } from '@mantine/core';
import type { ReactElement } from 'react';
import type { EventFields } from '#shared/api/feeds.ts';
import { countriesOfEvent, countryName } from '#shared/countries/countries.ts';
import { webLink } from '#shared/web-link.ts';
import { writtenUtc } from '#shared/written-dates.ts';
import { LevelBadge, StandingBadges } from '#web/ui/event-badges.tsx';

type Props = { event: EventFields };

function orNotAvailable(text: string | null | undefined): string {
  return text?.trim() || 'N/A';
}

/** The source's own words, then their place on the common scale. */
function Severity({ event: { severity, level } }: Props): ReactElement | string {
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

export function EventFacts({ event }: Props): ReactElement {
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
        <dt>Category</dt>
        <dd>{event.category?.trim() || 'Other'}</dd>
        <dt>Severity</dt>
        <dd>
          <Severity event={event} />
        </dd>
        <dt>Date</dt>
        <dd>{orNotAvailable(event.event_date && writtenUtc(event.event_date))}</dd>
        <dt>Location</dt>
        <dd>{orNotAvailable(event.location)}</dd>
        <OptionalFact term={countries.length > 1 ? 'Countries' : 'Country'} value={countries.join(', ')} />
        <OptionalFact term="Reported by" value={event.reportedBy} />
        <OptionalFact term="Corrected by" value={event.correctedBy} />
      </dl>
      {event.description && <p>{event.description}</p>}
      {credits.map((credit) => (
        <Credit key={`${credit.source} ${credit.link}`} {...credit} />
      ))}
    </>
  );
}

function OptionalFact({ term, value }: { term: string; value?: string | null }): ReactElement | null {
  if (!value) return null;
  return (
    <>
      <dt>{term}</dt>
      <dd>{value}</dd>
    </>
  );
}
