import type { Selectable } from 'kysely';
import type { Db } from '#server/platform/database/engine.ts';
import type { Tables } from '#server/platform/database/tables/tables.ts';
import { randomId } from '#server/platform/ids.ts';
import { MINUTE, timestamp } from '#server/platform/time.ts';
import type { RunResult } from '#shared/api/sources.ts';

export type Source = Selectable<Tables['sources']>;
export type NewSource = Pick<Source, 'name' | 'kind' | 'url' | 'collection'>;

/** Longer than any one request with its writes, and short enough for a killed process not to matter. */
const LEASE_MS = 3 * MINUTE;

export function listSources(db: Db): Promise<Source[]> {
  return db.selectFrom('sources').selectAll().orderBy('createdAt').orderBy('name').execute();
}

export function findSource(db: Db, id: string): Promise<Source | undefined> {
  return db.selectFrom('sources').selectAll().where('id', '=', id).executeTakeFirst();
}

export function dueSources(db: Db): Promise<Source[]> {
  return db
    .selectFrom('sources')
    .selectAll()
    .where('nextRunAt', '<=', timestamp())
    .orderBy('nextRunAt')
    .execute();
}

export function insertSource(db: Db, source: NewSource, nextRunAt: string): Promise<Source> {
  return db
    .insertInto('sources')
    .values({ ...source, id: randomId(), createdAt: timestamp(), nextRunAt })
    .returningAll()
    .executeTakeFirstOrThrow();
}

/** One statement decides which process collects. Answers the source as it now stands, to the winner only. */
export function claimSource(
  db: Db,
  id: string,
  { onlyIfDue }: { onlyIfDue: boolean },
): Promise<Source | undefined> {
  const now = timestamp();
  return db
    .updateTable('sources')
    .set({ leasedUntil: timestamp(LEASE_MS) })
    .where('id', '=', id)
    .where((where) => where.or([where('leasedUntil', 'is', null), where('leasedUntil', '<', now)]))
    .$if(onlyIfDue, (query) => query.where('nextRunAt', '<=', now))
    .returningAll()
    .executeTakeFirst();
}

export async function renewLease(db: Db, id: string): Promise<void> {
  await db
    .updateTable('sources')
    .set({ leasedUntil: timestamp(LEASE_MS) })
    .where('id', '=', id)
    .execute();
}

export async function releaseSource(db: Db, id: string): Promise<void> {
  await db.updateTable('sources').set({ leasedUntil: null }).where('id', '=', id).execute();
}

export async function recordRun(db: Db, id: string, result: RunResult, nextRunAt: string): Promise<void> {
  const lastSuccessAt = result.status === 'failed' ? undefined : timestamp();
  await db
    .updateTable('sources')
    .set({ lastStatus: result.status, lastError: result.error, lastSuccessAt, nextRunAt })
    .where('id', '=', id)
    .execute();
}

export async function finishedFollowUps(db: Db, sourceId: string): Promise<Set<string>> {
  const rows = await db
    .selectFrom('finished_follow_ups')
    .select('id')
    .where('sourceId', '=', sourceId)
    .execute();
  return new Set(rows.map((row) => row.id));
}

export async function finishFollowUp(db: Db, sourceId: string, id: string): Promise<void> {
  await db
    .insertInto('finished_follow_ups')
    .values({ sourceId, id })
    .onConflict((conflict) => conflict.doNothing())
    .execute();
}
