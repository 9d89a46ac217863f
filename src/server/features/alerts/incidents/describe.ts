import { magnitudeIn } from '#server/sources/reading/severity.ts';
import type { Incident, IncidentKind, IncidentLogEntry, Shock } from '#shared/api/incidents.ts';
import { type EventCategory, knownCategory } from '#shared/feeds/events.ts';
import { feedKind } from '#shared/feeds/kinds.ts';
import { firstOfEach } from '#shared/lists.ts';
import { counted } from '#shared/text.ts';
import type { Deed, TrackedAlert } from '../follow.ts';
import {
  awaitsAcknowledgement,
  cveOf,
  cveSubjectId,
  endangersPeople,
  gravityOf,
  isOldEntry,
  lastRaisedAt,
  levelOf,
  onlyCveOf,
  standingOf,
} from './columns.ts';
import type { EventFacts } from './events.ts';
import { peopleOf, type Surroundings } from './people.ts';
import { writeSeen } from './seen.ts';
import { roleBeside } from './shocks.ts';

/* From the alerts of an incident, all that is said of it. */

export interface TrackedIncident extends Omit<Incident, 'alerts'> {
  /** All that stand for a watch and a story, the gravest first. */
  alerts: [TrackedAlert, ...TrackedAlert[]];
}

export function describeIncident(
  id: string,
  members: TrackedAlert[],
  around: Surroundings,
): TrackedIncident | undefined {
  const all = gravestFirst(members, around);
  const leads = all.filter(({ partOf }) => !partOf);
  const [gravest, ...others] = leads.length > 0 ? leads : all;
  if (!gravest) return undefined;
  const alerts: TrackedIncident['alerts'] = [gravest, ...others];
  const { status, quiet } = alerts.reduce((top, alert) =>
    standingOf(alert) > standingOf(top) ? alert : top,
  );
  const { assignee = null, handedOverBy = null } = alerts.find((alert) => alert.assignee) ?? {};
  const level = levelOf(alerts);
  const { confidence, reason, title, source, link, date } = gravest;
  const cve = cveAbout(id, alerts);
  const kind = kindOf(gravest, cve);
  const shocks = kind === 'event' ? shocksOf(alerts, around) : [];
  const raised = alerts.filter(({ memory }) => memory.raisedLevel);

  return {
    ...{ id, kind, level, confidence, reason, title, source, link, date, cve },
    ...(kind === 'old entries' && oldEntries(alerts)),
    ...(shocks[0] && headlineOf(shocks[0])),
    what: kind === 'event' ? whatEvent(around.eventOf(gravest), gravest.title) : WHAT[kind],
    entities:
      kind === 'old entries'
        ? []
        : firstOfEach(
            alerts.flatMap(({ entities = [] }) => entities),
            ({ value }) => value,
          ),
    endangersPeople: endangersPeople(gravest),
    ...{ status, quiet, assignee, handedOverBy },
    raisedAt: (raised.length > 0 ? raised : alerts).map(lastRaisedAt).sort().at(-1) ?? gravest.raisedAt,
    acknowledged: acknowledgementOf(alerts),
    advisoryId: alerts.find((alert) => alert.advisoryId)?.advisoryId ?? null,
    alertCount: alerts.length,
    alerts,
    people: peopleOf(all, shocks[0]?.itemId, around),
    shocks,
    log: logOf(all, alerts),
    seen: writeSeen(status, assignee, alerts),
  };
}

function gravestFirst(alerts: TrackedAlert[], { eventOf }: Surroundings): TrackedAlert[] {
  const merits = alerts.map((alert) => ({
    alert,
    gravity: gravityOf(alert),
    magnitude: eventOf(alert)?.magnitude ?? 0,
    // The catalogue says more about a flaw than a headline does.
    isEntry: Number(alert.collection === 'kev'),
  }));
  return merits
    .sort(
      (one, other) =>
        other.gravity - one.gravity ||
        other.magnitude - one.magnitude ||
        other.isEntry - one.isEntry ||
        (other.alert.date ?? '').localeCompare(one.alert.date ?? '') ||
        one.alert.reason.localeCompare(other.alert.reason, 'en', { numeric: true }) ||
        one.alert.id.localeCompare(other.alert.id),
    )
    .map(({ alert }) => alert);
}

function cveAbout(id: string, alerts: TrackedAlert[]): string | null {
  const cves = alerts.flatMap((alert) => cveOf(alert) ?? onlyCveOf([alert]) ?? []);
  return cves.find((cve) => cveSubjectId(cve) === id) ?? null;
}

function kindOf(gravest: TrackedAlert, cve: string | null): IncidentKind {
  const feed = feedKind(gravest.collection);
  if (gravest.collection === 'sources') return 'source';
  if (isOldEntry(gravest)) return 'old entries';
  if (cve || !feed) return 'vulnerability';
  if (feed.shape !== 'news') return feed.shape;
  return feed.statesAdvice ? 'advice' : 'story';
}

const WHAT: Record<Exclude<IncidentKind, 'event'>, string> = {
  story: 'news report',
  advice: 'travel advice',
  victim: 'ransomware claim',
  vulnerability: 'vulnerability',
  'old entries': 'old catalogue entries',
  source: 'trouble with a source',
};

const WHAT_EVENT: Partial<Record<EventCategory, string>> = {
  'Biological origin': 'health threat',
  'Critical infrastructure': 'infrastructure failure',
  'Social incident': 'security incident',
  'Ecological disaster': 'environmental hazard',
  Explosion: 'explosion',
  Fire: 'fire',
  Geological: 'geological event',
  Hydrological: 'flood',
  Industrial: 'industrial accident',
  'Nuclear accidents': 'nuclear accident',
  'Traffic incident': 'traffic incident',
  Weather: 'weather',
};

/** Hazards that their category would misname, or that call for something else than the rest of it. */
const HAZARD = /\b(tsunami|earthquake|eruption|landslide|cyclone|hurricane|typhoon|drought)\b/i;

function whatEvent(event: EventFacts | undefined, title: string): string {
  if (typeof event?.magnitude === 'number') return 'earthquake';
  return HAZARD.exec(title)?.[1]?.toLowerCase() ?? WHAT_EVENT[knownCategory(event?.category)] ?? 'event';
}

function oldEntries(alerts: TrackedIncident['alerts']): Partial<Incident> {
  const standing = alerts.filter(({ withdrawal }) => !withdrawal);
  const entries = standing.length > 0 ? standing : alerts;
  const possible = entries.filter(({ confidence }) => confidence === 'possible').length;
  const doubt =
    possible > 0 ? `. ${counted(possible, 'is only a possible match', 'are only possible matches')}` : '';
  return {
    title: `${alerts[0].watchName}: ${counted(entries.length, 'older exploited vulnerability', 'older exploited vulnerabilities')}`,
    reason: `In the catalogue before we watched for ${entries.length === 1 ? 'it' : 'them'}, so nobody was notified${doubt}`,
    link: null,
    date:
      entries
        .flatMap(({ date }) => date ?? [])
        .sort()
        .at(-1) ?? null,
  };
}

/** The strongest that still stands is the main one. Of two reports of it, the graver speaks for both. */
function shocksOf(alerts: TrackedAlert[], { eventOf }: Surroundings): Shock[] {
  const standing = alerts.filter(({ withdrawal }) => !withdrawal);
  const reports = firstOfEach(standing.length > 0 ? standing : alerts, ({ itemId }) => itemId).map(
    (alert) => {
      const { itemId, title, source, link, date, level } = alert;
      const { magnitude = null, time = date ?? alert.raisedAt } = eventOf(alert) ?? {};
      return { itemId, title, source, link, date, level, magnitude, time: Date.parse(time) };
    },
  );
  const strongest = reports.reduce((top, each) =>
    (each.magnitude ?? 0) > (top.magnitude ?? 0) ? each : top,
  );
  const main =
    reports.find((each) => each === strongest || roleBeside(strongest, each) === 'same') ?? strongest;
  const others = reports.filter((each) => each !== main).sort((one, other) => one.time - other.time);
  return [main, ...others].map(({ time, ...shock }, index) => ({
    ...shock,
    title: withMagnitude(shock.title, shock.magnitude),
    role: index === 0 ? 'main' : roleBeside(main, { time, source: shock.source }),
  }));
}

/** GDACS calls each of them "Earthquake in Mexico". */
function withMagnitude(title: string, magnitude: number | null): string {
  return magnitude !== null && magnitudeIn(title) === null ? `M ${magnitude.toFixed(1)} - ${title}` : title;
}

function headlineOf({ title, source, link, date }: Shock): Partial<Incident> {
  return { title, source, link, date };
}

/** The latest, which is the one that answered for all of it. */
function acknowledgementOf(alerts: TrackedAlert[]): Incident['acknowledged'] {
  if (alerts.some(awaitsAcknowledgement)) return null;
  const given = alerts.flatMap(({ acknowledged }) => acknowledged ?? []);
  return given.sort((one, other) => one.at.localeCompare(other.at)).at(-1) ?? null;
}

function kindOfDeed(deed: Pick<Deed, 'rollCall' | 'isEscalation'>): IncidentLogEntry['kind'] {
  if (deed.isEscalation) return 'escalation';
  return 'rollCall' in deed ? 'roll call' : 'handling';
}

function logOf(members: TrackedAlert[], leads: TrackedAlert[]): IncidentLogEntry[] {
  const deeds = members.flatMap(({ log, memory, title, watchName }): IncidentLogEntry[] => [
    ...(memory.deeds ?? []).map(({ at, by, text, ...deed }) => ({
      kind: kindOfDeed(deed),
      at,
      by,
      text: deed.isAlone && leads.length > 1 ? `${text}, only for ${watchName}: ${title}` : text,
    })),
    ...log.map((entry) => ({ ...entry, kind: 'note' as const })),
  ]);
  const entries = [...raisingsOf(leads), ...deeds];
  return firstOfEach(entries, ({ at, by, text }) => JSON.stringify([at, by, text])).sort((one, other) =>
    one.at.localeCompare(other.at),
  );
}

/** One entry for each item, however many watches it concerns. */
function raisingsOf(alerts: TrackedAlert[]): IncidentLogEntry[] {
  const raised = alerts
    .filter(({ memory }) => memory.raisedLevel)
    .sort((one, other) => one.raisedAt.localeCompare(other.raisedAt));
  const entries = raised.flatMap(({ title, raisedAt, reopenedAt, reopenedAs }) => [
    { at: raisedAt, text: `Reported: ${title}` },
    ...(reopenedAt
      ? [{ at: reopenedAt, text: `${reopenedAs === 'back' ? 'Came back' : 'Worsened'}: ${title}` }]
      : []),
  ]);
  return firstOfEach(entries, ({ at, text }) => `${at.slice(0, 16)} ${text}`).map((entry) => ({
    ...entry,
    by: '',
    kind: 'raised',
  }));
}
