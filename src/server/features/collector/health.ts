import { RequestFailure } from '#server/platform/outbound/request-failure.ts';
import { DAY, HOUR, MINUTE, timestamp } from '#server/platform/time.ts';
import type { SourceStatus } from '#shared/api/feeds.ts';
import { NO_VALIDATORS, type Validators } from './fetch-reply.ts';
import { intervalOf, kindOf } from './kind-of.ts';
import type { Run } from './run.ts';
import { requireSource, type Source, updateSource } from './source-store.ts';

const FIRST_RETRY_MS = 30 * MINUTE;
const LONGEST_RETRY_MS = 6 * HOUR;
const QUIET_DAYS = 14;
const UPLOAD_OVERDUE_MS = 7 * DAY;

export interface Success {
  outcome: NonNullable<Source['lastOutcome']>;
  validators: Validators;
}

export async function recordSuccess(
  { platform, source, startedAt }: Run,
  { outcome, validators }: Success,
): Promise<void> {
  // An admin may have changed the source meanwhile, and the next run must then read the whole reply.
  const current = await requireSource(platform.db, source.id);
  const isAsRead = current.url === source.url && current.name === source.name;
  const { etag, lastModified } = isAsRead ? validators : NO_VALIDATORS;
  await updateSource(platform.db, source.id, {
    etag,
    lastModified,
    failures: 0,
    lastError: null,
    lastOutcome: outcome,
    lastSuccessAt: startedAt,
    lastChangeAt: outcome === 'ok' ? startedAt : (source.lastChangeAt ?? startedAt),
    nextRunAt: timestamp(intervalOf(current) * MINUTE),
  });
}

/** The wait doubles with each failure in a row, and is never less than the host asked for. */
export function recordFailure({ platform, source }: Run, failure: Error): Promise<void> {
  platform.log.warn({ source: source.name, reason: failure.message }, 'A source failed');
  const firstRetryMs = Math.min(intervalOf(source) * MINUTE, FIRST_RETRY_MS);
  const backoffMs = Math.min(firstRetryMs * 2 ** source.failures, LONGEST_RETRY_MS);
  return updateSource(platform.db, source.id, {
    failures: source.failures + 1,
    lastError: failure.message,
    nextRunAt: timestamp(Math.max(backoffMs, failure instanceof RequestFailure ? failure.waitMs : 0)),
  });
}

export function healthOf(source: Source): Pick<SourceStatus, 'state' | 'problem'> {
  if (source.paused) return { state: 'paused', problem: null };
  if (source.failures > 0) return { state: 'failing', problem: source.lastError };
  const problem = staleness(source);
  return { state: problem ? 'stale' : (source.lastOutcome ?? 'waiting'), problem };
}

/** A source can stop without failing: nothing collects it, or it answers with the same old items. */
function staleness(source: Source): string | null {
  const ageMs = (time: string): number => Date.now() - Date.parse(time);
  const sinceSuccessMs = ageMs(source.lastSuccessAt ?? source.createdAt);
  if (source.url === null) {
    return sinceSuccessMs > UPLOAD_OVERDUE_MS
      ? `Nothing has been uploaded for ${spanOf(sinceSuccessMs)}.`
      : null;
  }
  if (sinceSuccessMs > Math.max(3 * intervalOf(source) * MINUTE, HOUR)) {
    return `It has not been collected for ${spanOf(sinceSuccessMs)}.`;
  }
  const quietMs = source.lastChangeAt ? ageMs(source.lastChangeAt) : 0;
  const isQuiet = quietMs > (kindOf(source).quietDays ?? QUIET_DAYS) * DAY;
  return isQuiet ? `It answers, but has had nothing new for ${spanOf(quietMs)}.` : null;
}

function spanOf(ms: number): string {
  const [unit, size] = ms >= 2 * DAY ? ['day', DAY] : ['hour', HOUR];
  return Math.floor(ms / size).toLocaleString('en-GB', { style: 'unit', unit, unitDisplay: 'long' });
}
