import { isDeepStrictEqual } from 'node:util';
import type { Fields } from '#shared/fields.ts';
import { cut, oneLine } from '#shared/text.ts';
import { changedPaths, isEmpty } from './merge.ts';

interface Field {
  /** What people call it. */
  label: string;
  /** For a value that doesn't read well as it is, or of which only a part may be shown. */
  show?(value: unknown): string;
  /** A list that may be too long to show twice. A change shows only the items that differ. */
  long?: true;
  /** Its values are never shown, and earlier ones are not kept. */
  secret?: true;
}

/** By field: its label, or more. A field that is not listed is called by its own name. */
export type FieldWords = Readonly<Record<string, string | Field>>;

const LONGEST_VALUE = 200;

export function fieldOf(words: FieldWords, name: string): Field {
  const field = Object.hasOwn(words, name) ? words[name] : undefined;
  return typeof field === 'object' ? field : { label: field ?? name };
}

export function quoted(text: string): string {
  return `“${cut(oneLine(text), LONGEST_VALUE)}”`;
}

/** The rest of an address may hold a key. */
export function hostOnly(url: unknown): string {
  return typeof url === 'string' && URL.canParse(url) ? new URL(url).host : 'set';
}

/** ['Radius (km): 50 → 80', 'Key: changed'] */
export function describeChanges(words: FieldWords, before: Fields, after: Fields): string[] {
  return changedPaths(before, after).map((name) => {
    const field = fieldOf(words, name);
    const [old, now] = [before[name], after[name]];
    if (field.long && Array.isArray(old) && Array.isArray(now)) {
      return `${field.label} that differ: ${shift(field, without(old, now), without(now, old))}`;
    }
    return `${field.label}: ${shift(field, old, now)}`;
  });
}

function shift(field: Field, before: unknown, after: unknown): string {
  const [from, to] = [shown(field, before), shown(field, after)];
  return from === to ? 'changed' : `${from} → ${to}`;
}

function without(items: unknown[], others: unknown[]): unknown[] {
  return items.filter((item) => !others.some((other) => isDeepStrictEqual(item, other)));
}

/** ['Radius (km): 50'], for the fields that are filled in. */
export function describeValues(words: FieldWords, values: Fields): string[] {
  return changedPaths({}, values).map((name) => {
    const field = fieldOf(words, name);
    return `${field.label}: ${shown(field, values[name])}`;
  });
}

const NAMES_SHOWN = 20;

/** '3 added, 1 updated; “Acme”, “Initech”', for the entry of an import. */
export function describeBulk(counts: Readonly<Record<string, number>>, names: string[] = []): string {
  const numbers = Object.entries(counts).map(
    ([outcome, count]) => `${count.toLocaleString('en')} ${outcome}`,
  );
  const listed = names.slice(0, NAMES_SHOWN).map(quoted);
  if (names.length > NAMES_SHOWN) listed.push('and more');
  return [numbers.join(', '), listed.join(', ')].filter(Boolean).join('; ');
}

function shown({ show, secret }: Field, value: unknown): string {
  if (isEmpty(value)) return 'none';
  if (secret) return 'set';
  if (show) return cut(oneLine(show(value)), 2 * LONGEST_VALUE);
  if (typeof value === 'boolean') return value ? 'yes' : 'no';
  if (typeof value === 'string') return quoted(value);
  const isListOfTexts = Array.isArray(value) && value.every((item) => typeof item === 'string');
  return isListOfTexts ? quoted(value.join(', ')) : cut(JSON.stringify(value), LONGEST_VALUE);
}
