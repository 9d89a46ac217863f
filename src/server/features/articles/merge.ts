import { isDeepStrictEqual } from 'node:util';
import { type Fields, isFields } from '#shared/fields.ts';

export interface Merge {
  merged: Fields;
  /** The paths that both sides changed, to different values. */
  clashes: string[];
}

/**
 * Lays `changes`, which were made to `base`, over `current`. Each section of `body` is a field of its own.
 * A field that is sent back as it was in `base` is no change, so it never undoes a colleague's.
 */
export function mergeChanges(base: Fields, current: Fields, changes: Fields): Merge {
  const merged = { ...current };
  const clashes: string[] = [];

  for (const [name, mine] of Object.entries(changes)) {
    if (name === 'body' && isFields(mine)) {
      const body = mergeChanges(sectionsOf(base), sectionsOf(current), mine);
      merged.body = body.merged;
      clashes.push(...body.clashes.map((section) => `body.${section}`));
    } else if (same(base[name], current[name]) || same(mine, current[name])) {
      merged[name] = mine;
    } else if (!same(mine, base[name])) {
      clashes.push(name);
    }
  }
  return { merged, clashes };
}

export function changedPaths(before: Fields, after: Fields): string[] {
  return Object.keys({ ...before, ...after }).flatMap((name) => {
    if (name === 'body' && (isFields(before.body) || isFields(after.body))) {
      return changedPaths(sectionsOf(before), sectionsOf(after)).map((section) => `body.${section}`);
    }
    return same(before[name], after[name]) ? [] : [name];
  });
}

function sectionsOf({ body }: Fields): Fields {
  return isFields(body) ? body : {};
}

/** A form shows a missing field as empty, and sends it back so. */
function same(one: unknown, other: unknown): boolean {
  const isEmpty = (value: unknown): boolean => (value ?? '') === '' || isDeepStrictEqual(value, []);
  return (isEmpty(one) && isEmpty(other)) || isDeepStrictEqual(one, other);
}
