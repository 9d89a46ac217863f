import { inBatches } from '#server/platform/batches.ts';
import { exclusively } from '#server/platform/database/engine-of.ts';
import type { Parsed } from '#server/sources/source-kind.ts';
import { recordAdvice } from '../advice/index.ts';
import { finishWrites } from '../feeds/index.ts';
import type { FeedRun } from './run.ts';
import { storeBatch } from './store-batch.ts';

/** About 10 ms of SQLite's time. */
const BATCH_SIZE = 25;

/** Stores a reply's usable items, and counts all of them. Of two with one key, the first counts. */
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

  const seen = new Set<string>();
  const distinct = usable.filter(({ key }) => !seen.has(key) && seen.add(key));
  for await (const batch of inBatches(distinct, BATCH_SIZE)) {
    const writes = await exclusively(run.platform.db, source.collection, async (trx) => {
      const listed = source.collection === 'travel_advice' ? await recordAdvice(trx, batch) : batch;
      const written = await storeBatch(
        trx,
        { source, listedAt: startedAt, part, wholeReply: distinct },
        listed,
      );
      await finishWrites(
        trx,
        run.platform,
        source.collection,
        written,
        isHistory || source.lastSuccessAt === null,
      );
      return written;
    });
    for (const { outcome } of writes) if (outcome !== 'unchanged') tally[outcome]++;
  }
}
