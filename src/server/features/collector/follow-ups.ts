import { setTimeout as pause } from 'node:timers/promises';
import { inBatches } from '#server/platform/batches.ts';
import type { Db } from '#server/platform/database/engine.ts';
import { RequestFailure } from '#server/platform/outbound/request-failure.ts';
import type { FollowUp, Parsed } from '#server/sources/source-kind.ts';
import { explained } from './explained.ts';
import { fetchReply } from './fetch-reply.ts';
import { markListed } from './listing-store.ts';
import { parseReply } from './parse-reply.ts';
import type { FeedRun } from './run.ts';
import { renewLease } from './source-store.ts';
import { storeParsed } from './store-parsed.ts';

/** A host that fails this often in a row is left alone until the next run. */
const MAX_FAILURES_IN_A_ROW = 10;
const MAX_PER_RUN = 300;

/** Makes the further requests that have not succeeded before. Answers whether none is left to make. */
export async function followUp(run: FeedRun, url: string, parsed: Parsed): Promise<boolean> {
  const { platform, source, kind, tally } = run;
  const { db, outbound } = platform;
  const wanted = parsed.parts ?? kind.followUps?.({ url, createdAt: source.createdAt }, parsed.items) ?? [];
  const pending = await unfinished(db, source.id, wanted);

  let finished = 0;
  let failures: Error[] = [];
  for (const { id, url, isHistory } of pending.slice(0, MAX_PER_RUN)) {
    await renewLease(db, source.id);
    try {
      await storeParsed(run, await parseReply(source, await fetchReply(outbound, url)), {
        part: parsed.parts ? id : null,
        isHistory,
      });
      await db
        .insertInto('finished_follow_ups')
        .values({ sourceId: source.id, id })
        .onConflict((row) => row.doNothing())
        .execute();
      finished++;
      failures = [];
    } catch (cause) {
      const failure = explained(cause, platform.log);
      tally.warnings.unshift(`${id}: ${failure.message}`);
      failures.push(failure);
      if (
        failures.length === MAX_FAILURES_IN_A_ROW ||
        (failure instanceof RequestFailure && failure.waitMs > 0)
      )
        break;
    }
    if (kind.pauseMs) await pause(kind.pauseMs);
  }

  if (parsed.parts) {
    // An index whose every part fails delivers nothing, and must not pass for a healthy source.
    if (finished === 0 && pending.length === wanted.length && failures[0]) throw failures[0];
    for await (const parts of inBatches(
      wanted.map(({ id }) => id),
      500,
    )) {
      await markListed(db, source.id, run.startedAt, { parts });
    }
  }
  return finished === pending.length;
}

/** Also forgets the finished ones that are no longer wanted, or the record would grow without end. */
async function unfinished(db: Db, sourceId: string, wanted: FollowUp[]): Promise<FollowUp[]> {
  const rows = await db
    .selectFrom('finished_follow_ups')
    .select('id')
    .where('sourceId', '=', sourceId)
    .execute();
  const unwanted = new Set(rows.map(({ id }) => id));
  const pending = wanted.filter(({ id }) => !unwanted.delete(id));
  for await (const ids of inBatches([...unwanted], 500)) {
    await db
      .deleteFrom('finished_follow_ups')
      .where('sourceId', '=', sourceId)
      .where('id', 'in', ids)
      .execute();
  }
  return pending;
}
