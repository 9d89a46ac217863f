import { isDeepStrictEqual } from 'node:util';
import { distance } from 'fastest-levenshtein';
import { inSlices } from '#server/platform/pacing.ts';
import { Refusal } from '#server/platform/refusal.ts';
import type { Fields } from '#shared/fields.ts';
import { nameKey } from '../../stored-form.ts';
import type { Draft, Origin } from '../layouts/layout.ts';
import { joinedExtra } from '../other-columns.ts';
import type { Table } from '../read-table.ts';
import { groupBy, type Likeness, type Pairing, type Stored } from './pairing.ts';

const SHORTEST_MISTYPED = 5;

export type Gathered = Pick<Table, 'drafts' | 'faults'>;

/** How the rows of one collection are told apart, from one another and from what is stored. */
export interface Identity {
  /** The fields that name a watch. */
  namedBy: string[];
  /** Joins the rows that make one watch. */
  gather(table: Table, stored: Stored[]): Promise<Gathered>;
  /** The closest first, and those with a doubt last. */
  likenesses: Likeness[];
  /** The fields to lay over a stored watch, or over nothing, where they are not simply the draft's. May refuse. */
  revise?(draft: Draft, before: Stored | undefined): Fields;
  /** For each draft, the further stored watches that it replaces. */
  absorbed?(pairing: Pairing): Promise<Map<Draft, Stored[]>>;
}

/** 'Row 4', or 'Row 4 of "Asia"' when seen from another sheet. */
export function rowName({ sheet, row }: Origin, seenFrom: Origin): string {
  return sheet === seenFrom.sheet ? `Row ${row}` : `Row ${row} of "${sheet}"`;
}

/** Rows with the ID of one stored watch, or else with one key, are joined. */
export async function gatherBy(
  drafts: Draft[],
  stored: Stored[],
  namedBy: string[],
  keyOf: (draft: Draft) => string,
): Promise<Gathered> {
  const ids = new Set<string | undefined>();
  for await (const { id } of inSlices(stored)) ids.add(id);
  const groups = await groupBy(drafts, (draft) => [
    ids.has(draft.cells.id) ? `id ${draft.cells.id}` : `key ${keyOf(draft)}`,
  ]);
  return joinGroups([...groups.values()], namedBy);
}

/** Each group becomes its first row, completed by the others. A row that contradicts it is a fault. */
export async function joinGroups(groups: Draft[][], namedBy: string[]): Promise<Gathered> {
  const gathered: Gathered = { drafts: [], faults: [] };
  for await (const [first, ...others] of inSlices(groups)) {
    if (!first) continue;
    let { fields, repeats = 0 } = first;
    const agreeing = [fields];
    for (const { at, fields: more, repeats: own = 0 } of others) {
      const contradicts = Object.entries(more).some(
        ([field, value]) =>
          field in fields &&
          field !== 'extra' &&
          // An inventory has a row for each machine, and each machine has its owner.
          field !== 'owner' &&
          !namedBy.includes(field) &&
          !isDeepStrictEqual(fields[field], value),
      );
      if (contradicts) {
        const message = `${rowName(first.at, at)} has the same name with other details. Merge the rows, or rename one.`;
        gathered.faults.push({ at, refusal: new Refusal('invalid', message) });
        continue;
      }
      if (more.owner && fields.owner && more.owner !== fields.owner)
        first.warning ??= `${rowName(at, first.at)} names another owner. A watch has one, so it is ${fields.owner}.`;
      fields = { ...more, ...fields };
      agreeing.push(more);
      repeats += 1 + own;
    }
    gathered.drafts.push(
      others.length > 0 ? { ...first, fields: { ...fields, ...joinedExtra(agreeing) }, repeats } : first,
    );
  }
  return gathered;
}

/** One letter is wrong, missing or swapped in a longer word. "Depot A" and "Depot B", or 2016 and 2019, are not typing errors. */
export function isMistyped(one: unknown, other: unknown): boolean {
  const [these, those] = [nameKey(one).split(' '), nameKey(other).split(' ')];
  const differing = these.flatMap((word, index) =>
    word === those[index] ? [] : [[word, those[index] ?? '']],
  );
  const [word = '', mended = ''] = differing[0] ?? [];
  if (these.length !== those.length || differing.length !== 1 || /\d/.test(word + mended)) return false;
  const lettersOf = (text: string): string => [...text].sort().join('');
  const allowed = lettersOf(word) === lettersOf(mended) ? 2 : 1;
  const shortest = allowed === 2 ? SHORTEST_MISTYPED - 1 : SHORTEST_MISTYPED;
  return Math.max(word.length, mended.length) >= shortest && distance(word, mended) <= allowed;
}

/** Keys that two names share if one is the other mistyped: one typing error leaves the start or the end as it was. */
export function endsOf(name: unknown): string[] {
  const key = nameKey(name);
  // The longer ends tell names apart in a list where many begin or end alike.
  return [3, 10].flatMap((length) => [`${key.slice(0, length)}<`, `>${key.slice(-length)}`]);
}

export function hasMistypedName({ fields }: Draft, stored: Stored): boolean {
  return isMistyped(fields.name, stored.name);
}

export function byName({ name }: Fields): string[] {
  return [nameKey(name)];
}

/** For a row under another name, which is added if nobody answers: to leave it out would leave it unwatched. */
export function addedUnlessTold(reason: string): Likeness['doubt'] {
  return () => ({ reason, unanswered: 'add' });
}
