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
    } else if (!same(mine, base[name])) {
      clashes.push(name);
    }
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
