import { inBatches } from '#server/platform/batches.ts';
import { exclusively } from '#server/platform/database/engine-of.ts';
import type { Parsed, ParsedItem } from '#server/sources/source-kind.ts';
import { recordAdvice } from '../advice/index.ts';
import { finishWrites } from '../feeds/index.ts';
import type { FeedRun } from './run.ts';
import { storeBatch } from './store-batch.ts';

/** About 10 ms of SQLite's time. */
const BATCH_SIZE = 25;

/** Stores a reply's usable items, and counts all of them. */
export async function storeParsed(
  run: FeedRun,
  parsed: Parsed,
  { part = null, isHistory = false }: { part?: string | null; isHistory?: boolean } = {},
): Promise<void> {
  const { source, tally, startedAt } = run;
  const { items } = parsed;
  const usable = items.filter((item) => !item.problem);
  const problems = items.flatMap(({ problem }, index) => (problem ? [`Item ${index + 1}: ${problem}`] : []));
  tally.read += items.length;
  tally.skipped += problems.length;
  tally.warnings = [...tally.warnings, ...parsed.warnings, ...problems];

  const distinct = firstOfEachKey(usable);
  const origin = { source, listedAt: startedAt, part, wholeReply: distinct };
  const isBacklog = isHistory || source.lastSuccessAt === null;
  for await (const batch of inBatches(distinct, BATCH_SIZE)) {
    const writes = await exclusively(run.platform.db, source.collection, async (trx) => {
      const listed = source.collection === 'travel_advice' ? await recordAdvice(trx, batch) : batch;
      const written = await storeBatch(trx, origin, listed);
      await finishWrites(trx, run.platform, source.collection, written, isBacklog);
      return written;
    });
    for (const { outcome } of writes) if (outcome !== 'unchanged') tally[outcome]++;
  }
}

function firstOfEachKey(items: ParsedItem[]): ParsedItem[] {
  const firsts = new Map<string, ParsedItem>();
  for (const item of items) if (!firsts.has(item.key)) firsts.set(item.key, item);
  return [...firsts.values()];
}
