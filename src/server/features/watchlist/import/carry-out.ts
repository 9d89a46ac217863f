import { isDeepStrictEqual } from 'node:util';
import { audit } from '#server/platform/audit.ts';
import type { Db } from '#server/platform/db.ts';
import { describeBulk } from '#server/platform/edits/describe.ts';
import { countVersion } from '#server/platform/edits/edits.ts';
import { inSlices } from '#server/platform/pacing.ts';
import type { Portal } from '#server/platform/portal.ts';
import { THE_PORTAL } from '#server/platform/reader.ts';
import { Refusal } from '#server/platform/refusal.ts';
import { watchName } from '#shared/watches/fields.ts';
import type { WatchCollection } from '#shared/watches/kinds.ts';
import { removeWatch } from '../collection.ts';
import { findByIdentity, rematchDoubles } from '../doubles.ts';
import { editableWatch } from '../edits.ts';
import { changeWatchlist, findWatches, storeWatches } from '../store.ts';
import { identityOf } from '../stored-form.ts';
import type { Stored } from './identity/pairing.ts';
import type { Plan, Step } from './plan.ts';

const BATCH_SIZE = 500;
const OVERTAKEN = 'Someone else saved this during the import. Import the file again.';

/** Stores the plan in short transactions, so that other writes get their turn. Answers what was really done. */
export async function carryOut(
  portal: Portal,
  collection: WatchCollection,
  plan: Plan,
  stored: Stored[],
): Promise<Plan> {
  const { db } = portal;
  const known = new Set<string>();
  for await (const { id } of inSlices(stored)) known.add(id);
  for await (const { after } of inSlices(plan.steps)) known.add(after.watch.id);
  const changes = plan.steps.filter(({ outcome }) => outcome !== 'unchanged');
  const overtaken = new Set<Step>();
  const refusal = new Refusal('conflict', OVERTAKEN);
  const done = (): Plan => ({
    ...plan,
    steps: plan.steps.filter((step) => !overtaken.has(step)),
    faults: [...plan.faults, ...[...overtaken].map(({ at }) => ({ at, refusal }))],
  });

  // A file that changes nothing has one empty batch, and so its entry.
  for (let start = 0; start === 0 || start < changes.length; start += BATCH_SIZE) {
    const batch = changes.slice(start, start + BATCH_SIZE);
    await changeWatchlist(db, async (trx) => {
      for (const step of await overtakenAmong(trx, collection, batch, known)) overtaken.add(step);
      const standing = batch.filter((step) => !overtaken.has(step));
      await store(trx, collection, standing);
      for (const part of standing.flatMap(({ absorbed }) => absorbed))
        await removeWatch(trx, portal, collection, part);
      if (start + BATCH_SIZE >= changes.length) {
        await audit(trx, { area: 'import', action: `Imported ${collection}`, target: describe(done()) });
      } else if (start === 0) {
        // If the server stops halfway, this entry explains the rows that are there.
        await audit(trx, { area: 'import', action: `Began to import ${collection}`, target: describe(plan) });
      }
    });
  }
  return done();
}

async function store(trx: Db, collection: WatchCollection, steps: Step[]): Promise<void> {
  const editable = editableWatch(collection);
  for (const { before, after } of steps) if (before) await countVersion(trx, editable, before, after.watch);
  await rematchDoubles(
    trx,
    collection,
    steps.flatMap(({ before }) => before?.id ?? []),
  );
  await storeWatches(
    trx,
    steps.map(({ after }) => after),
  );
}

export function countsOf({ steps }: Plan): Record<Step['outcome'] | 'merged', number> {
  const counts = { added: 0, updated: 0, unchanged: 0, merged: 0 };
  for (const { outcome, repeats, absorbed } of steps) {
    counts[outcome]++;
    counts.unchanged += repeats;
    counts.merged += absorbed.length;
  }
  return counts;
}

function describe(plan: Plan): string {
  const names = plan.steps
    .filter(({ outcome }) => outcome !== 'unchanged')
    .slice(0, BATCH_SIZE)
    .map(({ after }) => watchName(after));
  // A merged trip has an entry of its own.
  const { merged: _, ...counts } = countsOf(plan);
  return describeBulk({ ...counts, refused: plan.faults.length }, names);
}

/** The steps whose watch someone has added, changed or deleted since the plan was made. */
async function overtakenAmong(
  trx: Db,
  collection: WatchCollection,
  steps: Step[],
  known: Set<string>,
): Promise<Step[]> {
  const basesOf = ({ before, absorbed }: Step): Stored[] => (before ? [before, ...absorbed] : []);
  const current = await findWatches(
    trx,
    THE_PORTAL,
    collection,
    steps.flatMap(basesOf).map(({ id }) => id),
  );
  const additions = new Map(
    steps.filter(({ before }) => !before).map((step) => [step, identityOf(step.after)]),
  );
  const alike = await findByIdentity(trx, collection, [...additions.values()]);
  return steps.filter(
    (step) =>
      basesOf(step).some((base) => !isDeepStrictEqual(current.get(base.id), base)) ||
      alike.get(additions.get(step) ?? '')?.some(({ watch }) => !known.has(watch.id)),
  );
}
