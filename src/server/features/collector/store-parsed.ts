import { isDeepStrictEqual } from 'node:util';
import { exclusively } from '#server/platform/database/engine-of.ts';
import { inBatches } from '#server/platform/pacing.ts';
import type { FollowUp, Parsed, ParsedItem } from '#server/sources/source-kind.ts';
import { finishWrites, recordAdvice, type Write } from '../feeds/index.ts';
import { distinctClaims } from './repeated-claims.ts';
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

  const distinct = source.collection === 'ransomlook_news' ? distinctClaims(usable) : firstOfEachKey(usable);
  const origin = { source, listedAt: startedAt, part, wholeReply: distinct };
  const isFirst = source.lastSuccessAt === null && source.lastUploadAt === null;
  if (isFirst) await rememberFirstParts(run, parsed.parts ?? []);
  const isBacklog = isHistory || isFirst || (part !== null && (await isFirstPart(run, part)));
  for await (const batch of inBatches(distinct, BATCH_SIZE)) {
    const writes = await exclusively(run.platform.db, source.collection, async (trx) => {
      const listed = source.collection === 'travel_advice' ? await recordAdvice(trx, batch) : batch;
      const written = await storeBatch(trx, origin, listed);
      const old = written.filter((write) => isBacklog || isOnlyReadBetter(write));
      await finishWrites(trx, run.platform, source.collection, old, true);
      await finishWrites(
        trx,
        run.platform,
        source.collection,
        written.filter((write) => !old.includes(write)),
      );
      return written;
    });
    for (const { outcome } of writes) if (outcome !== 'unchanged') tally[outcome]++;
  }
}

/** The source says what it said before, and the item gains only what version 0.1.0 did not read. That is no news. */
function isOnlyReadBetter({ before, item }: Write): boolean {
  if (!before || 'countries' in before || 'warnings' in before) return false;
  const { countries: _countries, warnings: _warnings, lasting: _lasting, endedAt: _endedAt, ...rest } = item;
  return isDeepStrictEqual({ ...rest, country: null }, { ...before, country: null });
}

/** A first collection takes several runs if it has many parts, or if some of them fail. */
async function rememberFirstParts({ platform, source }: FeedRun, parts: FollowUp[]): Promise<void> {
  for await (const batch of inBatches(parts, 500)) {
    await platform.db
      .insertInto('first_parts')
      .values(batch.map(({ id }) => ({ sourceId: source.id, id })))
      .onConflict((conflict) => conflict.doNothing())
      .execute();
  }
}

async function isFirstPart({ platform, source }: FeedRun, id: string): Promise<boolean> {
  const parts = platform.db.selectFrom('first_parts').select('id');
  return (await parts.where((row) => row.and({ sourceId: source.id, id })).executeTakeFirst()) !== undefined;
}

function firstOfEachKey(items: ParsedItem[]): ParsedItem[] {
  const firsts = new Map<string, ParsedItem>();
  for (const item of items) if (!firsts.has(item.key)) firsts.set(item.key, item);
  return [...firsts.values()];
}
