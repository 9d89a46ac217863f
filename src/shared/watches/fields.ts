import type { AnyWatch } from '../api/watches.ts';
import { isFields } from '../fields.ts';
import { WATCH_KINDS } from './kinds.ts';

export function watchName({ collection, watch }: AnyWatch): string {
  return WATCH_KINDS[collection].nameOf(watch);
}

/** A product's `otherNames` may hold anything that a script put there. Only its texts are names. */
export function otherNamesOf({ otherNames }: { otherNames?: unknown }): string[] {
  return [otherNames].flat().filter((name): name is string => typeof name === 'string' && name.trim() !== '');
}

const ADDRESS = /^(?:mailto:)?([^\s@<>(),;:"]+@[^\s@<>(),;:".]+(?:\.[^\s@<>(),;:".]+)+)$/;
const LONGEST_OWNER = 300;

/**
 * The email address of the watch's owner, in lower case. `owner` may hold anything that a script put there:
 * only one address counts, alone or as in "Ana <ana@example.com>".
 */
export function ownerOf({ owner }: { owner?: unknown }): string | undefined {
  if (typeof owner !== 'string' || owner.length > LONGEST_OWNER) return undefined;
  const words = owner.toLowerCase().split(/[\s<>(),;]+/);
  const [address = '', ...more] = new Set(words.filter((word) => word.includes('@')));
  return more.length === 0 ? ADDRESS.exec(address)?.[1] : undefined;
}

/** A spreadsheet's other columns, by heading. */
export type Extra = Record<string, string>;

/** A watch's `extra` may hold anything that a script put there. Only its plain values are columns. */
export function extraOf(watch: object): Extra {
  const entries = 'extra' in watch && isFields(watch.extra) ? Object.entries(watch.extra) : [];
  return Object.fromEntries(
    entries.flatMap(([heading, value]) =>
      typeof value === 'object' || value === undefined || value === '' ? [] : [[heading, String(value)]],
    ),
  );
}

/** Whether columns can be put in its `extra` without destroying a script's own value. */
export function takesExtra(watch: object): boolean {
  return !('extra' in watch) || (watch.extra ?? '') === '' || isFields(watch.extra);
}
