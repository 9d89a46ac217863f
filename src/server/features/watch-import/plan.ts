import { isDeepStrictEqual } from 'node:util';
import { inBatches } from '#server/platform/batches.ts';
import { randomId } from '#server/platform/ids.ts';
import { Refusal } from '#server/platform/refusal.ts';
import type { AnyWatch, Watch } from '#shared/api/watches.ts';
import type { Fields } from '#shared/fields.ts';
import type { WatchCollection } from '#shared/watchlist.ts';
import { checkWatch } from '../watchlist/index.ts';
import { type Draft, nameKey } from './layouts/layout.ts';
import { layoutOf } from './layouts/layouts.ts';
import { type Fault, faultOf } from './read-table.ts';

export interface Step {
  row: number;
  outcome: 'added' | 'updated' | 'unchanged';
  after: AnyWatch;
  before: AnyWatch['watch'] | undefined;
}

export interface Plan {
  steps: Step[];
  faults: Fault[];
}

/** What each draft would do to the stored watches. A preview and an import share it, so they agree. */
export async function planImport<Name extends WatchCollection>(
  collection: Name,
  drafts: Draft[],
  stored: Watch<Name>[],
): Promise<Plan> {
  const layout = layoutOf(collection);
  const keyOf = (fields: Fields): string =>
    layout.namedBy
      .map((field) => nameKey(fields[field]))
      .join(' ')
      .trim();
  const byId = new Map<string, Watch<Name>>();
  const idsByName = new Map<string, Set<string>>();
  const rowById = new Map<string, number>();

  function remember(watch: Watch<Name>): void {
    const key = keyOf(watch);
    byId.set(watch.id, watch);
    idsByName.set(key, (idsByName.get(key) ?? new Set<string>()).add(watch.id));
  }

  function namesakeOf({ fields }: Draft): Watch<Name> | undefined {
    const namesakes = [...(idsByName.get(keyOf(fields)) ?? [])].flatMap((id) => byId.get(id) ?? []);
    return layout.choose ? layout.choose(fields, namesakes) : namesakes[0];
  }

  function stepOf(draft: Draft): Step {
    const { row } = draft;
    const exported = byId.get(draft.cells.id ?? '');
    const before = exported ?? namesakeOf(draft);
    if (!before)
      return {
        row,
        outcome: 'added',
        after: checkWatch(collection, { ...draft.fields, id: randomId() }),
        before,
      };

    const fields = { ...(layout.revise?.(draft, before) ?? draft.fields) };
    // "ACME" finds "Acme", and is no reason to respell it.
    if (!exported) for (const field of layout.namedBy) delete fields[field];
    const after = checkWatch(collection, { ...before, ...fields, id: before.id });
    const outcome = isDeepStrictEqual(after.watch, before) ? 'unchanged' : 'updated';
    if (outcome === 'updated' && rowById.has(before.id)) {
      throw new Refusal(
        'invalid',
        `Row ${rowById.get(before.id)} has the same name with other details. Merge the rows, or rename one.`,
      );
    }
    return { row, outcome, after, before };
  }

  for await (const batch of inBatches(stored, 2000)) batch.forEach(remember);
  const plan: Plan = { steps: [], faults: [] };
  for await (const batch of inBatches(drafts, 200)) {
    for (const draft of batch) {
      try {
        const step = stepOf(draft);
        const watch = step.after.watch as Watch<Name>;
        plan.steps.push(step);
        remember(watch);
        if (!rowById.has(watch.id)) rowById.set(watch.id, draft.row);
      } catch (error) {
        plan.faults.push(faultOf(draft.row, error));
      }
    }
  }
  return plan;
}
