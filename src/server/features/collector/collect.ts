import { ShuttingDown } from '#server/platform/outbound/outbound.ts';
import { RequestFailure } from '#server/platform/outbound/request-failure.ts';
import type { Platform } from '#server/platform/platform.ts';
import { type Parsed, type ParsedItem, UnreadableReply } from '#server/sources/source-kind.ts';
import type { RunResult } from '#shared/api/sources.ts';
import { fetchReply } from './fetch-reply.ts';
import { kindOf, oneIntervalFromNow } from './kind-of.ts';
import { finishedFollowUps, finishFollowUp, recordRun, renewLease, type Source } from './source-store.ts';
import { storeListed } from './store-listed.ts';

const MAX_WARNINGS = 20;
/** A host that fails this often in one run is left alone until the next. */
const MAX_FOLLOW_UP_FAILURES = 3;

type Tally = Omit<RunResult, 'status' | 'error'>;

/** One run of a source that this process has claimed: fetch, parse, store, follow up, record how it went. */
export async function collect(platform: Platform, source: Source): Promise<RunResult> {
  const tally: Tally = { read: 0, added: 0, updated: 0, skipped: 0, warnings: [] };
  let error: string | null = null;
  try {
    const parsed = kindOf(source).parse(await fetchReply(platform.outbound, source.url));
    await store(platform, source, parsed, tally);
    await followUp(platform, source, parsed.items, tally);
  } catch (cause) {
    error = reasonOf(cause, platform);
  }

  const status = error ? 'failed' : tally.read > 0 && tally.added + tally.updated === 0 ? 'unchanged' : 'ok';
  const result: RunResult = { status, ...tally, error, warnings: tally.warnings.slice(0, MAX_WARNINGS) };
  await recordRun(platform.db, source.id, result, oneIntervalFromNow(source));
  if (error) platform.log.warn({ source: source.name, reason: error }, 'A source failed');
  return result;
}

async function store(
  { db }: Platform,
  source: Source,
  { items, warnings }: Parsed,
  tally: Tally,
): Promise<void> {
  const usable = items.filter((item) => !item.problem);
  const { added, updated } = await storeListed(db, source, usable);
  tally.read += items.length;
  tally.added += added;
  tally.updated += updated;
  tally.skipped += items.length - usable.length;
  const problems = items.flatMap(({ problem }, index) => (problem ? [`Item ${index + 1}: ${problem}`] : []));
  tally.warnings = [...tally.warnings, ...warnings, ...problems];
}

async function followUp(
  platform: Platform,
  source: Source,
  listed: ParsedItem[],
  tally: Tally,
): Promise<void> {
  const { db, outbound } = platform;
  const kind = kindOf(source);
  const finished = await finishedFollowUps(db, source.id);
  let failures = 0;
  for (const { id, url } of kind.followUps?.(source, listed) ?? []) {
    if (finished.has(id)) continue;
    await renewLease(db, source.id);
    try {
      await store(platform, source, kind.parse(await fetchReply(outbound, url)), tally);
      await finishFollowUp(db, source.id, id);
    } catch (cause) {
      tally.warnings.unshift(`${id}: ${reasonOf(cause, platform)}`);
      if (++failures === MAX_FOLLOW_UP_FAILURES) return;
    }
  }
}

function reasonOf(cause: unknown, { log }: Platform): string {
  if (cause instanceof ShuttingDown) throw cause;
  if (cause instanceof RequestFailure || cause instanceof UnreadableReply) return cause.message;
  log.error({ err: cause }, 'A collection failed unexpectedly');
  return "The reply could not be processed. The cause is in the server's log.";
}
