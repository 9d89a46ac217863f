import type { Tables } from '#server/platform/db.ts';
import { derivedId } from '#server/platform/ids.ts';
import type { Alert, AlertStatus } from '#shared/api/alerts.ts';
import { readCompanyText } from '#shared/companies/company-names.ts';
import { isAtLeast, SEVERITY_LEVELS, type SeverityLevel } from '#shared/feeds/events.ts';
import { ADVICE, feedKind } from '#shared/feeds/kinds.ts';
import { INTAKE } from '#shared/reports.ts';
import type { TrackedAlert } from '../follow.ts';

/*
 * An incident has no row of its own: it is the alerts that share an `incidentId`. It stands as the alert with the
 * highest `standing` does, and is listed where the one with the highest `gravity` would be.
 */

type Columns = Pick<
  Tables['alerts'],
  'subjectId' | 'standing' | 'gravity' | 'unacknowledgedAt' | 'handledAt'
>;

export function incidentColumns(alert: TrackedAlert): Columns {
  const times = [...alert.log, ...(alert.memory.deeds ?? [])].filter(({ by }) => by).map(({ at }) => at);
  return {
    subjectId: subjectIdOf(alert),
    standing: standingOf(alert),
    gravity: gravityOf(alert),
    unacknowledgedAt: awaitsAcknowledgement(alert) ? lastRaisedAt(alert) : null,
    handledAt: times.sort().at(-1) ?? null,
  };
}

/** Names what the alert is about. It is its incident's id, until that is gathered under another. */
export function subjectIdOf(alert: Pick<Alert, 'collection' | 'itemId' | 'title' | 'entities'>): string {
  const { collection, itemId, title } = alert;
  const cve = cveOf(alert);
  if (cve) return cveSubjectId(cve);
  const victim = feedKind(collection)?.shape === 'victim' ? readCompanyText(title) : undefined;
  return derivedId(victim?.key ? `victim\n${victim.key}${victim.endings}` : `${collection}\n${itemId}`);
}

export function cveSubjectId(cve: string): string {
  return derivedId(`cve\n${cve}`);
}

/** For an entry of the catalogue, and for a partner's advisory about a single flaw. */
export function cveOf(alert: Pick<Alert, 'collection' | 'itemId' | 'entities'>): string | undefined {
  if (alert.collection === 'kev') return alert.itemId;
  return alert.collection === INTAKE ? onlyCveOf([alert]) : undefined;
}

export function onlyCveOf(alerts: Pick<Alert, 'entities'>[]): string | undefined {
  const entities = alerts.flatMap(({ entities = [] }) => entities).filter(({ type }) => type === 'cve');
  const cves = new Set(entities.map(({ value }) => value));
  return cves.size === 1 ? [...cves][0] : undefined;
}

/** It was in the catalogue before the watch or the catalogue's source was added, and has not worsened since. */
export function isOldEntry({ collection, memory }: TrackedAlert): boolean {
  return collection === 'kev' && memory.raisedLevel === null;
}

export function lastRaisedAt({ raisedAt, reopenedAt }: Pick<Alert, 'raisedAt' | 'reopenedAt'>): string {
  return reopenedAt ?? raisedAt;
}

export function awaitsAcknowledgement({ status, quiet, acknowledged, partOf }: TrackedAlert): boolean {
  return status === 'open' && quiet === null && !acknowledged && !partOf;
}

export function isAboutPeople({ watchCollection }: Pick<Alert, 'watchCollection'>): boolean {
  return watchCollection === 'sites' || watchCollection === 'trips';
}

type Danger = Pick<Alert, 'watchCollection' | 'collection' | 'level' | 'withdrawal' | 'beforeArrival'>;

export function endangersPeople(alert: Danger): boolean {
  return isAboutPeople(alert) && isAtLeast(alert.level, 'moderate') && !alert.withdrawal;
}

/** People may have been hurt already, which comes before any warning about a place where they will be. */
function needsRollCall(alert: Danger): boolean {
  const isWarning = alert.beforeArrival || alert.collection === ADVICE;
  return endangersPeople(alert) && isAtLeast(alert.level, 'severe') && !isWarning;
}

/** From 0 to 2. The inbox and every message put the highest first. */
export function dangerToPeople(alert: Danger): number {
  return Number(needsRollCall(alert)) + Number(endangersPeople(alert));
}

const STATUSES: AlertStatus[] = ['dismissed', 'confirmed', 'open'];
const STAGES = ['withdrawn', 'quiet', 'counted'] as const;
type Stage = (typeof STAGES)[number];

/** What each value of `standing` means. A minor aftershock, which is open but quiet, thus reopens nothing. */
export const STANDINGS: { stage: Stage; status: AlertStatus }[] = STAGES.flatMap((stage) =>
  STATUSES.map((status) => ({ stage, status })),
);

function stageOf({ quiet }: Pick<Alert, 'quiet'>): number {
  return STAGES.indexOf(quiet === null ? 'counted' : quiet === 'withdrawn' ? quiet : 'quiet');
}

export function standingOf(alert: TrackedAlert): number {
  return stageOf(alert) * STATUSES.length + STATUSES.indexOf(alert.status);
}

/** The highest among those that count, or else among the quiet ones. The alert that leads may have a lower one. */
export function levelOf(alerts: Pick<Alert, 'quiet' | 'level'>[]): SeverityLevel {
  const top = alerts.reduce((stage, alert) => Math.max(stage, stageOf(alert)), 0);
  const levels = new Set(alerts.filter((alert) => stageOf(alert) === top).map(({ level }) => level));
  return SEVERITY_LEVELS.findLast((level) => levels.has(level)) ?? 'minor';
}

/** In `gravity`, the stage is the thousands digit and the level is the tens digit. */
export const STAGE_WEIGHT = 1000;
export const LEVEL_WEIGHT = 10;

/** Counted before quiet, then danger to people, then level, then confidence, then people before a whole country. */
export function gravityOf(alert: TrackedAlert): number {
  const { level, confidence, watchCollection } = alert;
  const nearness = isAboutPeople(alert) ? 2 : Number(watchCollection === 'countries');
  return (
    stageOf(alert) * STAGE_WEIGHT +
    dangerToPeople(alert) * 100 +
    SEVERITY_LEVELS.indexOf(level) * LEVEL_WEIGHT +
    Number(confidence === 'strong') * 3 +
    nearness
  );
}
