import type { Db } from '#server/platform/database/engine.ts';
import { fromJson, toJson } from '#server/platform/database/rows.ts';
import type { PastRun, RunResult } from '#shared/api/sources.ts';
import type { Run } from './run.ts';

const RUNS_KEPT = 30;
const WARNINGS_KEPT = 20;

export async function logRun(
  { platform: { db }, source, startedAt, tally }: Run,
  { status, error, uploaded }: Pick<PastRun, 'status' | 'error' | 'uploaded'>,
): Promise<RunResult> {
  const result: RunResult = { status, ...tally, error, warnings: tally.warnings.slice(0, WARNINGS_KEPT) };
  const run: PastRun = { ...result, startedAt, durationMs: Date.now() - Date.parse(startedAt), uploaded };
  await db
    .insertInto('source_runs')
    .values({ sourceId: source.id, data: toJson(run) })
    .execute();

  const newest = db
    .selectFrom('source_runs')
    .select('seq')
    .where('sourceId', '=', source.id)
    .orderBy('seq', 'desc');
  await db
    .deleteFrom('source_runs')
    .where('sourceId', '=', source.id)
    .where('seq', 'not in', newest.limit(RUNS_KEPT))
    .execute();
  return result;
}

export async function pastRuns(db: Db, sourceId: string): Promise<PastRun[]> {
  const rows = await db
    .selectFrom('source_runs')
    .select('data')
    .where('sourceId', '=', sourceId)
    .orderBy('seq', 'desc')
    .execute();
  return rows.map(({ data }) => fromJson<PastRun>(data));
}
