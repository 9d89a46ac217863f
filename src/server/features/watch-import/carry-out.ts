import { isDeepStrictEqual } from 'node:util';
import { inBatches } from '#server/platform/batches.ts';
import type { Db } from '#server/platform/database/engine.ts';
import { Refusal } from '#server/platform/refusal.ts';
import type { WatchCollection } from '#shared/watchlist.ts';
import {
  changeWatchlist,
  findWatches,
  identityOf,
  storeWatches,
  type Watchlist,
} from '../watchlist/index.ts';
import type { Plan, Step } from './plan.ts';

const BATCH_SIZE = 250;
const OVERTAKEN = 'Someone else saved this during the import. Import the file again.';

/** Stores in short transactions, so that other requests get their turn, and gives what was really done. */
export async function carryOut(
  { db, onWatchesSaved }: Watchlist,
  collection: WatchCollection,
  plan: Plan,
): Promise<Plan> {
  const changes = plan.steps.filter(({ outcome }) => outcome !== 'unchanged');
  const overtaken = new Set<Step>();
  for await (const batch of inBatches(changes, BATCH_SIZE)) {
    await changeWatchlist(db, async (trx) => {
      for (const step of await overtakenAmong(trx, collection, batch)) overtaken.add(step);
      const watches = batch.filter((step) => !overtaken.has(step)).map(({ after }) => after);
      await storeWatches(trx, watches);
    });
  }
  await onWatchesSaved();

  const refusal = new Refusal('conflict', OVERTAKEN);
  return {
    steps: plan.steps.filter((step) => !overtaken.has(step)),
    faults: [...plan.faults, ...[...overtaken].map(({ row }) => ({ row, refusal }))],
  };
}

/** The steps whose watch someone has added, changed or deleted since the plan was made. */
async function overtakenAmong(trx: Db, collection: WatchCollection, steps: Step[]): Promise<Step[]> {
  const ids = steps.flatMap(({ before }) => before?.id ?? []);
  const identities = steps.flatMap(({ before, after }) => (before ? [] : identityOf(after)));
  const byId = await findWatches(trx, collection, 'id', ids);
  const byIdentity = await findWatches(trx, collection, 'identity', identities);
  return steps.filter(({ before, after }) =>
    before ? !isDeepStrictEqual(byId.get(before.id), before) : byIdentity.has(identityOf(after)),
  );
}
