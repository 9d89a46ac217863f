import type { Alert, AlertStatus, LogEntry, Report } from '#shared/api/alerts.ts';
import { isAtLeast, SEVERITY_LEVELS } from '#shared/feeds/events.ts';
import { quietOf, type TrackedAlert } from './follow.ts';

/*
 * Each item of a story keeps its own alert for a watch, which follows its own facts. One of them leads: it is the row
 * in the inbox, and the one that notifies. All carry what people have done, so whichever is left has it.
 */

/** A story can have hundreds of items, and an alert is sent whole to webhooks. */
const MOST_REPORTS = 50;
/** Where people decided differently before two stories were joined, the first of these holds. */
const STATUSES: AlertStatus[] = ['open', 'confirmed', 'dismissed'];

export interface Member {
  alert: TrackedAlert;
  /** It has been raised, and delivery has yet to take it. */
  isWaiting: boolean;
}

/** From the alerts of one watch on one story, those alerts as they should be. The lead comes first. */
export function gather(members: Member[], now: string): Member[] {
  const ranked = members.toSorted((one, other) => leadFirst(one.alert, other.alert));
  const standing = ranked.filter(({ alert }) => !alert.withdrawal);
  const waiting = standing.find(({ isWaiting }) => isWaiting)?.alert;
  const earlier = standing.filter(({ isWaiting }) => !isWaiting).map(({ alert }) => alert);
  const isKnown = (level: Alert['level'] | null): boolean =>
    level !== null && waiting !== undefined && isAtLeast(level, waiting.level);
  // One more outlet is no news, unless it reports something graver.
  const isWaiting = waiting !== undefined && !earlier.some(({ memory }) => isKnown(memory.raisedLevel));
  // Whoever closed a passing mention, or a danger that had ended, has not judged a report that counts.
  const isWorse =
    isWaiting &&
    earlier.length > 0 &&
    !earlier.some(({ worstLevel, condition }) => !condition && isKnown(worstLevel));
  const decision = decisionOf(ranked);
  const acknowledged = isWaiting ? (waiting?.acknowledged ?? null) : acknowledgementOf(ranked);

  const [lead, ...others] = withSharedWork(
    ranked.map(({ alert }) => ({ ...alert, acknowledged })),
    now,
  ).map((alert) => (isWorse ? reopened(alert, now) : withDecision(alert, decision)));
  if (!lead) return [];
  const followers = others.map(({ reports: _, ...alert }) => ({ ...alert, partOf: lead.id }));
  return [asLead(lead, others), ...followers].map((alert) => ({
    alert: { ...alert, quiet: quietOf(alert) },
    isWaiting,
  }));
}

/** Whoever acknowledged a lesser report has not acknowledged the one that now leads. */
function acknowledgementOf(ranked: Member[]): Alert['acknowledged'] {
  const level = ranked[0]?.alert.level ?? 'minor';
  const covering = ranked.find(({ alert }) => alert.acknowledged && isAtLeast(alert.worstLevel, level));
  return covering?.alert.acknowledged ?? null;
}

/** The most urgent leads. Among equals the lead stays as it is, so that links and open screens keep their alert. */
function leadFirst(one: TrackedAlert, other: TrackedAlert): number {
  const merits = (alert: TrackedAlert): number[] => [
    ...(alert.withdrawal ? [0, 0, 0, 0, 0] : urgencyOf(alert)),
    Number(!alert.partOf),
    -Date.parse(alert.raisedAt),
    -Date.parse(alert.date ?? alert.raisedAt),
  ];
  const theirs = merits(other);
  const difference = merits(one)
    .map((merit, index) => (theirs[index] ?? 0) - merit)
    .find(Boolean);
  return difference ?? one.id.localeCompare(other.id);
}

function urgencyOf({ condition, memory, level, confidence }: TrackedAlert): number[] {
  const isCounted = !condition && memory.raisedLevel !== null;
  return [
    1,
    Number(isCounted),
    Number(!condition),
    SEVERITY_LEVELS.indexOf(level),
    Number(confidence === 'strong'),
  ];
}

function asLead(
  { partOf: _partOf, reports: _reports, ...lead }: TrackedAlert,
  others: TrackedAlert[],
): TrackedAlert {
  const reports = others.filter(({ withdrawal }) => !withdrawal).slice(0, MOST_REPORTS);
  const raised = [lead, ...others].filter(({ memory }) => memory.raisedLevel !== null);
  // A story that was raised stays counted, and is not new again, when another of its items takes the lead.
  const [raisedAt = lead.raisedAt] = raised.map((alert) => alert.raisedAt).sort();
  const raisedLevel = lead.memory.raisedLevel ?? (raised.length > 0 && !lead.condition ? lead.level : null);
  return {
    ...lead,
    raisedAt,
    memory: { ...lead.memory, raisedLevel },
    ...(reports.length > 0 && { reports: reports.map(reportOf) }),
  };
}

function reportOf({ collection, itemId, title, source, link }: TrackedAlert): Report {
  return { collection, itemId, title, source, link };
}

/** Every note is on every alert. One that has no assignee or advisory gets the story's. */
function withSharedWork(alerts: TrackedAlert[], now: string): TrackedAlert[] {
  const [owner, ...coOwners] = alerts.filter(({ assignee }) => assignee);
  const advisoryId = alerts.find((alert) => alert.advisoryId)?.advisoryId ?? null;
  const entries = new Map<string, LogEntry>();
  const written = alerts.flatMap(({ log }) => log);
  for (const entry of written) entries.set(JSON.stringify([entry.at, entry.by, entry.text]), entry);
  // A row shows one assignee, so the others are named in a note.
  for (const { assignee } of coOwners) {
    const text = `This story was joined with one that is assigned to ${assignee}.`;
    if (assignee !== owner?.assignee && !written.some((entry) => entry.text === text))
      entries.set(text, { at: now, by: '', text });
  }
  const log = [...entries.values()].sort((one, other) => one.at.localeCompare(other.at));

  return alerts.map((alert) => ({
    ...alert,
    ...(owner && !alert.assignee && { assignee: owner.assignee, handedOverBy: owner.handedOverBy }),
    ...(log.length > alert.log.length && { log, note: log.at(-1)?.text ?? '' }),
    advisoryId: alert.advisoryId ?? advisoryId,
  }));
}

type Decision = Pick<Alert, 'status' | 'handledBy'>;

const UNDECIDED: Decision = { status: 'open', handledBy: null };

function ownDecision({ memory, status, handledBy }: TrackedAlert): Decision {
  return memory.ownDecision ?? { status, handledBy };
}

/** Undefined if nobody has handled the story. An alert that its own facts have just reopened has the last say. */
function decisionOf(members: Member[]): Decision | undefined {
  const handled = members.filter(({ alert }) => ownDecision(alert).handledBy !== null);
  const settled = handled.filter(({ isWaiting }) => !isWaiting);
  const [decision] = (settled.length > 0 ? settled : handled)
    .map(({ alert }) => ownDecision(alert))
    .sort((one, other) => STATUSES.indexOf(one.status) - STATUSES.indexOf(other.status));
  // People dismiss an alert as the duplicate of one that they leave open.
  return decision?.status === 'dismissed' && members.some(wasLeftOpen) ? UNDECIDED : decision;
}

/** It has been counted in the inbox, and nothing has been decided about it or any story that it was in. */
function wasLeftOpen({ alert, isWaiting }: Member): boolean {
  return !isWaiting && alert.status === 'open' && alert.quiet === null && !alert.memory.ownDecision;
}

/** It remembers how it stood by itself, so an item that was wrongly put in a dismissed story is open once it is split off. */
function withDecision(alert: TrackedAlert, decision: Decision | undefined): TrackedAlert {
  const own = ownDecision(alert);
  // It still remembers then, so that undoing the split dismisses it again.
  if (!decision) return { ...alert, ...own };
  const { ownDecision: _, ...memory } = alert.memory;
  const isOwn = decision.status === own.status && (own.handledBy !== null || decision === UNDECIDED);
  return isOwn
    ? { ...alert, ...own, memory }
    : { ...alert, ...decision, memory: { ...memory, ownDecision: own } };
}

function reopened(alert: TrackedAlert, now: string): TrackedAlert {
  const { ownDecision: _, ...memory } = alert.memory;
  return { ...alert, status: 'open', acknowledged: null, reopenedAt: now, reopenedAs: 'worse', memory };
}

/** What a person has just done to one alert of a story, done to another. */
export function handledAlike(other: TrackedAlert, before: TrackedAlert, after: TrackedAlert): TrackedAlert {
  const { status, handledBy, acknowledged, assignee, handedOverBy, log, note, advisoryId } = after;
  const { ownDecision: _, ...memory } = other.memory;
  const hasSameOwner = assignee !== before.assignee || assignee === other.assignee;
  const alert = {
    ...other,
    ...{ status, handledBy, acknowledged, log, note, advisoryId },
    ...(hasSameOwner && { assignee, handedOverBy }),
    memory: { ...memory, retryKeys: after.memory.retryKeys },
  };
  return { ...alert, quiet: quietOf(alert) };
}
