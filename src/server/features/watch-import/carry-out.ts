import { setImmediate } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { audit } from '#server/platform/audit.ts';
import type { Db } from '#server/platform/database/engine.ts';
import { describeBulk } from '#server/platform/edits/describe.ts';
import { countVersion } from '#server/platform/edits/edits.ts';
import { Refusal } from '#server/platform/refusal.ts';
import { watchName } from '#shared/watch-name.ts';
import type { WatchCollection } from '#shared/watchlist.ts';
import {
  changeWatchlist,
  editableWatch,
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
  const refusal = new Refusal('conflict', OVERTAKEN);
  const done = (): Plan => ({
    steps: plan.steps.filter((step) => !overtaken.has(step)),
    faults: [...plan.faults, ...[...overtaken].map(({ row }) => ({ row, refusal }))],
  });

  // A file that changes nothing has one empty batch, and so its entry.
  for (let start = 0; start === 0 || start < changes.length; start += BATCH_SIZE) {
    const batch = changes.slice(start, start + BATCH_SIZE);
    await changeWatchlist(db, async (trx) => {
      for (const step of await overtakenAmong(trx, collection, batch)) overtaken.add(step);
      await store(
        trx,
        collection,
        batch.filter((step) => !overtaken.has(step)),
      );
      if (start + BATCH_SIZE >= changes.length) {
        await audit(trx, { area: 'import', action: `Imported ${collection}`, target: describe(done()) });
      } else if (start === 0) {
        // If the server stops halfway, this entry explains the rows that are there.
        await audit(trx, { area: 'import', action: `Began to import ${collection}`, target: describe(plan) });
      }
    });
    await setImmediate();
  }
  await onWatchesSaved();
  return done();
}

async function store(trx: Db, collection: WatchCollection, steps: Step[]): Promise<void> {
  const editable = editableWatch(collection);
  for (const { before, after } of steps) if (before) await countVersion(trx, editable, before, after.watch);
  await storeWatches(
    trx,
    steps.map(({ after }) => after),
  );
}

export function countsOf({ steps }: Plan): Record<Step['outcome'], number> {
  const counts = { added: 0, updated: 0, unchanged: 0 };
  for (const { outcome } of steps) counts[outcome]++;
  return counts;
}

function describe(plan: Plan): string {
  const names = plan.steps
    .filter(({ outcome }) => outcome !== 'unchanged')
    .map(({ after }) => watchName(after));
  return describeBulk({ ...countsOf(plan), refused: plan.faults.length }, names);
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
