import { isDeepStrictEqual } from 'node:util';
import { type Fields, isFields } from '#shared/fields.ts';

export interface Merge {
  merged: Fields;
  /** The paths that both sides changed, to different values. */
  clashes: string[];
}

/** The fields that don't merge as one value. */
export interface MergeRules {
  /** Each of their parts is a field of its own. */
  sectioned?: readonly string[];
  /** Lists of things with an `id`. What either side added or removed holds, so they never clash. */
  collected?: readonly string[];
  /** They make sense only as a whole, as a latitude does with its longitude. */
  together?: readonly string[];
}

/**
 * Lays `changes`, which were made to `base`, over `current`.
 * A field that is sent back as it was in `base` is no change, so it never undoes a colleague's.
 */
export function mergeChanges(base: Fields, current: Fields, changes: Fields, rules: MergeRules = {}): Merge {
  const merged = { ...current };
  const clashes: string[] = [];

  for (const [name, mine] of Object.entries(changes)) {
    if (rules.sectioned?.includes(name) && isFields(mine)) {
      const sections = mergeChanges(sectionsOf(base[name]), sectionsOf(current[name]), mine);
      merged[name] = sections.merged;
      clashes.push(...sections.clashes.map((section) => `${name}.${section}`));
    } else if (same(base[name], current[name]) || same(mine, current[name])) {
      merged[name] = mine;
    } else if (rules.collected?.includes(name)) {
      merged[name] = mergeById(itemsOf(base[name]), itemsOf(current[name]), itemsOf(mine));
    } else if (!same(mine, base[name])) {
      clashes.push(name);
    }
  }

  // Fields that belong together clash if the result would mix this change with a colleague's that it never saw.
  const { together = [] } = rules;
  const seen = { ...base, ...changes };
  if (together.some((name) => !same(seen[name], merged[name]))) {
    clashes.push(...together.filter((name) => !same(current[name], merged[name])));
  }
  return { merged, clashes };
}

export function changedPaths(before: Fields, after: Fields, rules: MergeRules = {}): string[] {
  return Object.keys({ ...before, ...after }).flatMap((name) => {
    if (rules.sectioned?.includes(name) && (isFields(before[name]) || isFields(after[name]))) {
      const sections = changedPaths(sectionsOf(before[name]), sectionsOf(after[name]));
      return sections.map((section) => `${name}.${section}`);
    }
    return same(before[name], after[name]) ? [] : [name];
  });
}

type Items = { id: string }[];

/** Their list, with my additions to `base` and without my removals from it. */
function mergeById(base: Items, theirs: Items, mine: Items): Items {
  const idsOf = (items: Items): Set<string> => new Set(items.map(({ id }) => id));
  const [before, inTheirs, inMine] = [idsOf(base), idsOf(theirs), idsOf(mine)];
  return [
    ...theirs.filter(({ id }) => inMine.has(id) || !before.has(id)),
    ...mine.filter(({ id }) => !inTheirs.has(id) && !before.has(id)),
  ];
}

function itemsOf(value: unknown): Items {
  return Array.isArray(value) ? value : [];
}

function sectionsOf(value: unknown): Fields {
  return isFields(value) ? value : {};
}

/** A form shows a missing field as empty, and sends it back so. */
export function isEmpty(value: unknown): boolean {
  return (value ?? '') === '' || isDeepStrictEqual(value, []);
}

function same(one: unknown, other: unknown): boolean {
  return (isEmpty(one) && isEmpty(other)) || isDeepStrictEqual(one, other);
}
