import { isDeepStrictEqual } from 'node:util';
import { inBatches } from '#server/platform/batches.ts';
import type { Db } from '#server/platform/database/engine.ts';
import { Refusal } from '#server/platform/refusal.ts';
import { changeWatchlist, findWatch, identityOf, storeWatch, type Watchlist } from '../watchlist/index.ts';
import type { Plan, Step } from './plan.ts';

const BATCH_SIZE = 100;

/** Stores in short transactions, so that other requests get their turn, and gives what was really done. */
export async function carryOut({ db, onWatchesSaved }: Watchlist, plan: Plan): Promise<Plan> {
  const done: Plan = {
    steps: plan.steps.filter(({ outcome }) => outcome === 'unchanged'),
    faults: [...plan.faults],
  };
  const changes = plan.steps.filter(({ outcome }) => outcome !== 'unchanged');
  for await (const batch of inBatches(changes, BATCH_SIZE)) {
    await changeWatchlist(db, async (trx) => {
      for (const step of batch) {
        if (await isOvertaken(trx, step)) {
          const refusal = new Refusal(
            'conflict',
            'Someone else saved this during the import. Import the file again.',
          );
          done.faults.push({ row: step.row, refusal });
          continue;
        }
        await storeWatch(trx, step.after, step.before);
        done.steps.push(step);
      }
    });
  }
  await onWatchesSaved();
  return done;
}

async function isOvertaken(trx: Db, { after, before }: Step): Promise<boolean> {
  const now = await findWatch(
    trx,
    after.collection,
    before ? { id: before.id } : { identity: identityOf(after) },
  );
  return !isDeepStrictEqual(now, before);
}
