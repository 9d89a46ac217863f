import { HOUR } from '#server/platform/time.ts';
import type { Alert, LogEntry, QuietReason } from '#shared/api/alerts.ts';
import type { RollCallState } from '#shared/api/incidents.ts';
import { SEVERITY_LEVELS, type SeverityLevel } from '#shared/feeds/events.ts';

/** After an event has come back once, it is not raised for coming back again until this has passed. */
const CALM_MS = 6 * HOUR;

/** Something that a person did, other than writing a note, or a step of an escalation. */
export interface Deed extends LogEntry {
  /** Null takes an earlier answer back. */
  rollCall?: RollCallState | null;
  /** It was done to this alert, and not to its whole incident. */
  isAlone?: true;
  isEscalation?: true;
}

/** An alert as it is stored, with what the rules remember and the API does not show. */
export interface TrackedAlert extends Omit<Alert, 'version'> {
  memory: {
    watchSeq: number | null;
    /** The level at which it was last raised. Null if it has been quiet from the start. */
    raisedLevel: SeverityLevel | null;
    calmUntil: string | null;
    /** It came back before `calmUntil`, and is raised then if it still counts. */
    isHeld: boolean;
    /** The idempotency keys of the requests that added to its log. */
    retryKeys: string[];
    /** How it stood before it took on what was decided about its story. */
    ownDecision?: Pick<Alert, 'status' | 'handledBy'>;
    /** For its incident's log, oldest first. */
    deeds?: Deed[];
  };
}

type Subject = 'id' | 'watchId' | 'watchCollection' | 'watchName' | 'collection' | 'itemId';
type Facts =
  | 'title'
  | 'source'
  | 'link'
  | 'date'
  | 'reason'
  | 'entities'
  | 'confidence'
  | 'level'
  | 'condition'
  | 'beforeArrival';

/** A match as it is now. */
export interface Finding extends Pick<Alert, Subject | Facts> {
  watchSeq: number | null;
  /** The item is not fresh news: a watch was saved, or a source was collected for the first time. */
  isHistory: boolean;
}

/** For a turn that time brings, while the item and the watch stay as they were. */
export function findingOf({ memory, regradedFrom: _, ...alert }: TrackedAlert): Finding {
  return { ...alert, watchSeq: memory.watchSeq, isHistory: false };
}

const LOSSES = {
  'item deleted': 'The item was deleted.',
  'report withdrawn': 'The report was withdrawn.',
  'item changed': 'The item has changed, and no longer matches.',
  'item eased': 'The event has eased, and is no longer grave enough to concern the whole country.',
  'watch changed': 'The watch has changed, and no longer matches.',
  excluded: 'It was marked as a false match, never to be matched again.',
  upgraded: 'It was matched again after an upgrade, and no longer matches.',
  'watch deleted': 'The watch was deleted.',
  'source recovered': 'The source is working again.',
  'source paused': 'The source was paused.',
  'source deleted': 'The source was deleted.',
};

/** Why a match no longer holds. */
export interface Loss {
  cause: keyof typeof LOSSES;
  /** The alert was sent to someone. */
  wasSent: boolean;
}

export interface Outcome {
  /** Null if the alert is to be deleted. */
  alert: TrackedAlert | null;
  notifies: boolean;
}

/** From the alert as it was and the match as it is now, the alert as it should be. Nothing else changes its facts. */
export function follow(before: TrackedAlert | undefined, match: Finding | Loss, now: string): Outcome {
  if ('cause' in match) return { alert: before ? lost(before, match, now) : null, notifies: false };

  const { isHistory, watchSeq, ...facts } = match;
  const { regradedFrom: firstLevel, ...earlier } = before ?? unhandled(match, now);
  const turn = turnOf(before, match, now);
  const notifies = turn !== 'none' && turn !== 'held' && turn !== 'regraded';
  const regradedFrom = before && isNewTier(before, match) ? levelBeforeLift(before, match.level) : firstLevel;
  const alert: TrackedAlert = {
    ...earlier,
    ...facts,
    worstLevel: rise(earlier.worstLevel, match.level) > 0 ? match.level : earlier.worstLevel,
    ...(regradedFrom && !notifies && { regradedFrom }),
    withdrawal: null,
    ...(before && notifies && { reopenedAt: now, reopenedAs: turn === 'worse' ? 'worse' : 'back' }),
    // Correcting a watch must not reopen the alerts that people had closed.
    ...(notifies && turn !== 'restored' && { status: 'open', acknowledged: null }),
    memory: {
      ...earlier.memory,
      watchSeq,
      isHeld: !notifies && !match.condition && (turn === 'held' || earlier.memory.isHeld),
      ...((notifies || turn === 'regraded') && { raisedLevel: match.level }),
      ...(turn === 'came back' && { calmUntil: new Date(Date.parse(now) + CALM_MS).toISOString() }),
    },
  };
  const isOnlyHistory = isHistory && (!before || before.quiet === 'history');
  const quiet = isOnlyHistory ? 'history' : (match.condition ?? 'history');
  return { alert: { ...alert, quiet: quietOf({ ...alert, quiet }) }, notifies };
}

/** An alert that was raised stays counted while it is open and assigned, unless it is withdrawn. */
export function quietOf({
  withdrawal,
  memory,
  quiet,
  condition,
  status,
  assignee,
}: TrackedAlert): QuietReason | null {
  if (withdrawal) return 'withdrawn';
  if (!memory.raisedLevel) return quiet;
  return status === 'open' && assignee ? null : condition;
}

type Turn = 'none' | 'new' | 'worse' | 'came back' | 'held' | 'matches again' | 'restored' | 'regraded';

/** Giving suppliers their tiers must not wake anyone for the claims of past months. */
function isNewTier(before: TrackedAlert, { confidence, isHistory }: Finding): boolean {
  return (
    isHistory &&
    before.watchCollection === 'suppliers' &&
    confidence === before.confidence &&
    !before.withdrawal
  );
}

/** The lowest level that a raised alert has had, if `level` is above it. */
function levelBeforeLift(before: TrackedAlert, level: SeverityLevel): SeverityLevel | undefined {
  const first = before.regradedFrom ?? before.memory.raisedLevel;
  if (!first) return undefined;
  const lowest = rise(before.level, first) > 0 ? before.level : first;
  return rise(lowest, level) > 0 ? lowest : undefined;
}

function turnOf(before: TrackedAlert | undefined, match: Finding, now: string): Turn {
  const { level, condition, isHistory } = match;
  if (condition) return 'none';
  if (!before) return isHistory ? 'none' : 'new';
  const { raisedLevel, calmUntil, isHeld } = before.memory;
  if (isHistory && !raisedLevel) return 'none';
  if (rise(raisedLevel ?? before.worstLevel, level) > 0)
    return isNewTier(before, match) ? 'regraded' : 'worse';

  // Those who were told that it was withdrawn must hear at once that it is true after all.
  if (before.withdrawal && !hasEased(before) && !isHistory) return 'matches again';
  if (isHistory) return before.withdrawal && before.status !== 'dismissed' ? 'restored' : 'none';

  // A level often wavers by one step, so only a larger rise counts as coming back.
  const isBack = before.condition !== null || hasEased(before) || isHeld || rise(before.level, level) > 1;
  if (!isBack) return 'none';
  if (!raisedLevel) return 'worse';
  return calmUntil && now < calmUntil ? 'held' : 'came back';
}

/** It was withdrawn only for its level, which may be wavering. */
function hasEased({ withdrawal }: TrackedAlert): boolean {
  return withdrawal?.reason === LOSSES['item eased'];
}

/** Until `calmUntil` nobody would be told that the alert is back, so its withdrawal is not announced before then. */
export function correctionTime(alert: TrackedAlert, now: string): string {
  const { calmUntil } = alert.memory;
  return hasEased(alert) && calmUntil && calmUntil > now ? calmUntil : now;
}

function rise(from: SeverityLevel, to: SeverityLevel): number {
  return SEVERITY_LEVELS.indexOf(to) - SEVERITY_LEVELS.indexOf(from);
}

function unhandled({ isHistory: _, watchSeq, ...facts }: Finding, now: string): TrackedAlert {
  return {
    ...facts,
    worstLevel: facts.level,
    quiet: null,
    withdrawal: null,
    raisedAt: now,
    reopenedAt: null,
    reopenedAs: null,
    status: 'open',
    assignee: null,
    handedOverBy: null,
    log: [],
    note: '',
    handledBy: null,
    acknowledged: null,
    advisoryId: null,
    memory: { watchSeq, raisedLevel: null, calmUntil: null, isHeld: false, retryKeys: [] },
  };
}

function lost(before: TrackedAlert, loss: Loss, now: string): TrackedAlert | null {
  if (!isWorthKeeping(before, loss)) return null;
  const watchSeq = loss.cause === 'watch deleted' ? null : before.memory.watchSeq;
  return {
    ...before,
    quiet: 'withdrawn',
    withdrawal: before.withdrawal ?? { at: now, reason: reasonFor(before, loss) },
    memory: { ...before.memory, watchSeq, isHeld: false },
  };
}

function isWorthKeeping(
  { log, quiet, handledBy, assignee, collection, memory }: TrackedAlert,
  { cause, wasSent }: Loss,
): boolean {
  if (wasSent || log.length > 0 || memory.deeds?.some(({ rollCall }) => rollCall)) return true;
  if (cause === 'watch deleted') return false;
  if (cause === 'watch changed') return quiet !== 'history' || handledBy !== null;
  return collection !== 'sources' || assignee !== null;
}

function reasonFor(alert: TrackedAlert, { cause }: Loss): string {
  const hasLeftKev = cause === 'item deleted' && alert.collection === 'kev';
  return hasLeftKev ? 'It was taken out of the catalogue of exploited vulnerabilities.' : LOSSES[cause];
}
