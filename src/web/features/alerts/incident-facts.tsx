import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { Alert, Condition, QuietReason } from '#shared/api/alerts.ts';
import type { Incident, Shock } from '#shared/api/incidents.ts';
import { findCountry } from '#shared/countries/countries.ts';
import { entityOfWatch } from '#shared/entities.ts';
import { FEED_COLLECTIONS, FEED_KINDS, itemAddress } from '#shared/feeds/kinds.ts';
import { firstOfEach } from '#shared/lists.ts';
import { INTAKE, intakeAddress } from '#shared/reports.ts';
import { titleCase } from '#shared/text.ts';
import { WATCH_KINDS } from '#shared/watches/kinds.ts';
import { writtenUtc } from '#shared/written-dates.ts';
import { watchAlertsAddress } from '#web/lib/address.ts';
import { counted, formatAgo, formatCount, formatTitle, reasonUnderTitle } from '#web/lib/format.ts';
import { Badge, LevelBadge } from '#web/ui/badges.tsx';
import { EntityLink } from '#web/ui/entity-link.tsx';
import { OutsideLink } from '#web/ui/outside-link.tsx';
import classes from './incident-card.module.css';

/** Its gravest alert. */
export function leadOf({ id, alerts: [lead] }: Incident): Alert {
  if (!lead) throw new Error(`Incident ${id} has no alerts.`);
  return lead;
}

export function isNewFor({ handedOverBy, assignee }: Incident, email: string): boolean {
  return handedOverBy !== null && assignee === email;
}

const WHY_QUIET: Record<Exclude<QuietReason, 'withdrawn'>, string> = {
  history: 'found in history',
  minor: 'below the threshold',
  unverified: 'unverified',
  ended: 'it has ended',
};

const CONDITIONS: Record<Condition, string> = {
  minor: 'Below the threshold',
  unverified: 'Unverified',
  ended: 'It has ended',
};

export function Level({ of: { level, quiet } }: { of: Alert | Incident }): ReactNode {
  return quiet === 'withdrawn' ? <Badge>Withdrawn</Badge> : <LevelBadge level={level} />;
}

/** The alert's state, and how it has changed since it was raised. */
export function AlertBadges({ alert }: { alert: Alert }): ReactNode {
  const { confidence, quiet, condition, level, worstLevel, status, reopenedAs, reports } = alert;
  const isRaisedAgain = status === 'open' && !quiet && !condition;
  return (
    <>
      {reports && <Badge>{counted(reports.length + 1, 'report')}</Badge>}
      {confidence === 'possible' && <Badge>Possible match</Badge>}
      {quiet && quiet !== 'withdrawn' && <Badge>Quiet: {WHY_QUIET[quiet]}</Badge>}
      {!quiet && condition && <Badge>{CONDITIONS[condition]}</Badge>}
      {(worstLevel !== level || quiet === 'withdrawn') && <Badge>Was {worstLevel}</Badge>}
      {isRaisedAgain && reopenedAs === 'back' && <Badge tone="warning">Back again</Badge>}
      {isRaisedAgain && reopenedAs === 'worse' && level === worstLevel && (
        <Badge tone="warning">Worsened</Badge>
      )}
      {status !== 'open' && (
        <Badge tone={status === 'confirmed' ? 'success' : undefined}>{titleCase(status)}</Badge>
      )}
    </>
  );
}

export function IncidentBadges({ incident, myEmail }: { incident: Incident; myEmail: string }): ReactNode {
  const { status, quiet, level, alerts, handedOverBy } = incident;
  const setsLevel = alerts.find((alert) => alert.level === level) ?? leadOf(incident);
  return (
    <>
      <AlertBadges alert={{ ...setsLevel, status, quiet }} />
      {isNewFor(incident, myEmail) && <Badge tone="accent">Assigned to you by {handedOverBy}</Badge>}
    </>
  );
}

export function Ago({ at, now }: { at: string; now: number }): ReactNode {
  return (
    <time dateTime={at} title={writtenUtc(at)}>
      {formatAgo(at, now)}
    </time>
  );
}

const HOUR_MS = 3_600_000;

/** When it happened. An aftershock that has woken someone today must not pass for the earthquake of days ago. */
export function When({ incident, now }: { incident: Incident; now: number }): ReactNode {
  const at = incident.date ?? incident.raisedAt;
  const counting = incident.kind === 'event' ? incident.alerts.filter(({ quiet }) => !quiet) : [];
  const latest = counting
    .flatMap(({ date }) => date ?? [])
    .sort()
    .at(-1);
  const isLater =
    latest && Date.parse(latest) - Date.parse(at) > HOUR_MS && formatAgo(latest, now) !== formatAgo(at, now);
  return (
    <span>
      <Ago at={at} now={now} />
      {isLater && (
        <>
          , again <Ago at={latest} now={now} />
        </>
      )}
    </span>
  );
}

/** Why it matched, or why it no longer does. */
export function Reason({ alert, now }: { alert: Alert; now: number }): ReactNode {
  const { withdrawal, reason, title } = alert;
  return (
    <div className={classes.reason}>
      {withdrawal && (
        <p className={classes.withdrawal}>
          Withdrawn {formatAgo(withdrawal.at, now)}. {withdrawal.reason}
        </p>
      )}
      <p>
        {withdrawal && 'It had said: '}
        {reasonUnderTitle(reason, title)}
      </p>
    </div>
  );
}

/** The people of an event say all that its reason would. */
export function IncidentReason({ incident, now }: { incident: Incident; now: number }): ReactNode {
  const { kind, people, title, reason } = incident;
  const lead = leadOf(incident);
  if (kind === 'event' && people.length > 0 && !lead.withdrawal) return null;
  return <Reason alert={{ ...lead, title, reason }} now={now} />;
}

const MOST_SHOWN = 6;

/** The pages of our suppliers or products, and of the CVEs or the group. */
export function Entities({ alerts }: { alerts: Alert[] }): ReactNode {
  const ours = alerts.flatMap(({ withdrawal, watchCollection, watchId, watchName }) => {
    const entity = withdrawal ? null : entityOfWatch(watchCollection, watchId);
    return entity ? [{ ...entity, name: watchName }] : [];
  });
  const named = alerts.flatMap(({ entities = [] }) => entities);
  const keyOf = ({ type, value }: { type: string; value: string }): string => `${type} ${value}`;
  const entities = [...firstOfEach(ours, keyOf).slice(0, MOST_SHOWN), ...firstOfEach(named, keyOf)];
  if (entities.length === 0) return null;
  return (
    <div className={classes.entities}>
      {entities.map((entity) => (
        <EntityLink key={keyOf(entity)} entity={entity} chip />
      ))}
    </div>
  );
}

export function WatchLink({ alert: { watchId, watchCollection, watchName } }: { alert: Alert }): ReactNode {
  const noun = watchCollection === 'sources' ? 'Source' : titleCase(WATCH_KINDS[watchCollection].noun);
  return (
    <Link to={watchAlertsAddress(watchId)} title="All alerts of this watch">
      {noun} · <bdi>{watchName}</bdi>
    </Link>
  );
}

const ITEM_LINKS = { event: 'Show on map', victim: 'Show claim' };

export function PortalLink({
  alert: { collection, itemId, title, withdrawal },
}: {
  alert: Alert;
}): ReactNode {
  if (withdrawal) return null;
  if (collection === 'sources')
    return <Link to={`/admin/sources/${encodeURIComponent(itemId)}`}>Open source</Link>;
  if (collection === INTAKE) return <Link to={intakeAddress(itemId)}>Open in Intake</Link>;
  const feed = FEED_COLLECTIONS.find((name) => name === collection);
  if (!feed) return null;
  const { shape, statesAdvice } = FEED_KINDS[feed];
  if (shape !== 'news') return <Link to={itemAddress(feed, itemId, title)}>{ITEM_LINKS[shape]}</Link>;
  // The title of travel advice starts with its country.
  const country = statesAdvice ? findCountry(title.split(':')[0] ?? '') : null;
  return country && <Link to={`/countries/${country.code}`}>Country page</Link>;
}

type Report = Pick<Alert, 'source' | 'link' | 'title'>;

function Outlet({ report: { source, link } }: { report: Report }): ReactNode {
  return link ? <OutsideLink address={link}>{source || 'Source'}</OutsideLink> : <bdi>{source}</bdi>;
}

/** One link for each outlet that reports it. */
export function Outlets({ alerts }: { alerts: Alert[] }): ReactNode {
  const reports = alerts.flatMap((alert): Report[] => [alert, ...(alert.reports ?? [])]);
  const outlets = firstOfEach(
    reports.filter(({ source, link }) => source || link),
    ({ source }) => source,
  );
  const more = outlets.slice(MOST_SHOWN).map(({ source }) => source);
  return (
    <>
      {outlets.slice(0, MOST_SHOWN).map((report) => (
        <span key={report.source} title={report.title}>
          <Outlet report={report} />
        </span>
      ))}
      {more.length > 0 && <span title={more.join(', ')}>and {counted(more.length, 'other outlet')}</span>}
    </>
  );
}

const WATCHES_SHOWN = 3;

/** The watches that are not already listed as its people. */
export function OtherWatches({ incident: { alerts, people } }: { incident: Incident }): ReactNode {
  const listed = new Set(people.map(({ watchId }) => watchId));
  const others = firstOfEach(alerts, ({ watchId }) => watchId).filter(({ watchId }) => !listed.has(watchId));
  const more = others.length - WATCHES_SHOWN;
  return (
    <>
      {others.slice(0, WATCHES_SHOWN).map((alert) => (
        <WatchLink key={alert.id} alert={alert} />
      ))}
      {more > 0 && <span>and {counted(more, 'other watch', 'other watches')}</span>}
    </>
  );
}

interface HandlersProps {
  incident: Incident;
  myEmail: string;
  now: number;
}

/** Who has it in hand, or else who was last asked to take it. */
export function Handlers({ incident, myEmail, now }: HandlersProps): ReactNode {
  const { acknowledged, assignee, log } = incident;
  const last = log.findLast(({ kind }) => kind !== 'raised');
  const named = (email: string): string => (email === myEmail ? 'you' : email);
  return (
    <>
      {acknowledged && (
        <span className={classes.acknowledged}>
          Acknowledged by {named(acknowledged.by)}, <Ago at={acknowledged.at} now={now} />
        </span>
      )}
      {!acknowledged && last?.kind === 'escalation' && (
        <span className={classes.escalated}>
          {last.text}, <Ago at={last.at} now={now} />
        </span>
      )}
      {assignee && !isNewFor(incident, myEmail) && (
        <span className={classes.assignee}>Assigned to {named(assignee)}</span>
      )}
    </>
  );
}

const ROLES: Record<Shock['role'], string> = {
  main: 'Main report',
  same: 'Same event',
  foreshock: 'Foreshock',
  aftershock: 'Aftershock',
};

/** "4 aftershocks, up to M 5.4". Null if the event has only one report. */
export function describeShocks(shocks: Shock[]): string | null {
  const after = shocks.filter(({ role }) => role === 'aftershock');
  if (after.length === 0) return shocks.length > 1 ? `${formatCount(shocks.length)} reports` : null;
  const magnitudes = after.flatMap(({ magnitude }) => magnitude ?? []);
  const strongest = `, ${after.length > 1 ? 'up to ' : ''}M ${Math.max(...magnitudes).toFixed(1)}`;
  return counted(after.length, 'aftershock') + (magnitudes.length > 0 ? strongest : '');
}

export function Shocks({ shocks }: { shocks: Shock[] }): ReactNode {
  return (
    <ul className={classes.shocks} aria-label="Reports of the event">
      {shocks.map((shock) => (
        <li key={shock.itemId}>
          <LevelBadge level={shock.level} /> <bdi>{formatTitle(shock.title)}</bdi>
          <div className={classes.facts}>
            <span>{ROLES[shock.role]}</span>
            {shock.date && <time dateTime={shock.date}>{writtenUtc(shock.date)}</time>}
            <span>
              <Outlet report={shock} />
            </span>
          </div>
        </li>
      ))}
    </ul>
  );
}
