import { valuesIn } from '#server/platform/database/search-text.ts';
import type { Reference } from '#shared/api/articles.ts';
import { TAGS } from '#shared/articles/kinds.ts';
import { countryByCodeOrName } from '#shared/countries/countries.ts';
import { type Fields, isFields } from '#shared/fields.ts';
import { cut, fold } from '#shared/text.ts';
import { TLP_LEVELS, type Tlp } from '#shared/tlp.ts';

/* An old portal let people write markings, countries, references and tags as they liked. */

export interface Reading {
  fields: Fields;
  /** The old values of the fields that were not read in full. */
  original: Fields;
  problems: string[];
}

interface Read<Value> {
  value: Value;
  problem?: string;
}

const MARKING_FIELD = /^tlp[ _-]?(level|marking|label)?$/i;
/** These may belong to another scheme, so they count only where they name TLP. */
const GENERAL_MARKING_FIELD = /^(marking|classification|sensitivity)$/i;
/** TLP 1.0 called CLEAR white. */
const MARKING_WORDS = new Map<string, Tlp>([
  ['white', 'CLEAR'],
  ['clear', 'CLEAR'],
  ['green', 'GREEN'],
  ['amber', 'AMBER'],
  ['strict', 'AMBER+STRICT'],
  ['red', 'RED'],
]);
const ADDRESS = /https?:\/\/[^\s<>"]+?(?=[,;]https?:\/\/|[,;.]?(?:[\s<>"]|$))/gi;

export function readArticleFields(given: Fields): Reading {
  const reading: Reading = { fields: { ...given }, original: {}, problems: [] };
  function read(name: string, old: unknown, reader: (old: unknown) => Read<unknown>): void {
    if (old === undefined || old === null) return;
    const { value, problem } = reader(old);
    if (value === undefined) delete reading.fields[name];
    else reading.fields[name] = value;
    if (!problem) return;
    reading.problems.push(`${name}: ${problem}`);
    if (name in given) reading.original[name] = given[name];
  }

  const markings = Object.keys(given).filter((name) => isMarking(name, given[name]));
  read('tlp', markings.length > 0 ? markings.map((name) => given[name]) : undefined, readMarking);
  read('countries', given.countries, readCountries);
  read('references', given.references, readReferences);
  read('tags', given.tags, readTags);
  return reading;
}

function isMarking(name: string, value: unknown): boolean {
  return (
    MARKING_FIELD.test(name) || (GENERAL_MARKING_FIELD.test(name) && /tlp/i.test(valuesIn(value).join(' ')))
  );
}

/** The strictest, if there are several markings. One that can't be read may have meant anything, so it is RED. */
function readMarking(old: unknown): Read<Tlp | undefined> {
  const written = itemsOf(old)
    .map((item) => (isFields(item) ? valuesIn(item).join(' ') || JSON.stringify(item) : String(item)))
    .join(' ');
  const words = fold(written)
    .replace(/\p{Cf}/gu, '')
    .replace(/tlp|(?=strict)/g, ' ')
    .match(/[^\s:+_()[\]"'.,;/\p{Pd}]+/gu);
  if (!words) return { value: undefined };
  const markings = words.map((word) => MARKING_WORDS.get(word));
  if (markings.includes(undefined)) {
    return { value: 'RED', problem: `${quoted([written])} is not a TLP marking, so the article is TLP:RED` };
  }
  return { value: TLP_LEVELS.findLast((level) => markings.includes(level)) };
}

function readCountries(old: unknown): Read<string[]> {
  // A comma may be part of a name, as in 'Korea, Republic of'.
  const names = itemsOf(old)
    .map((item) => (isFields(item) ? firstText(item, ['code', 'name', 'label', 'value']) : String(item)))
    .flatMap((text) => text.split(/[;|\n]/))
    .flatMap((text) => (countryByCodeOrName(text) ? text : text.split(',')))
    .filter((name) => name.trim());
  const codes = names.flatMap((name) => countryByCodeOrName(name)?.code ?? []);
  const unknown = names.filter((name) => !countryByCodeOrName(name));
  const problem = unknown.length > 0 ? `no country is called ${quoted(unknown)}` : undefined;
  return { value: [...new Set(codes)], problem };
}

function readReferences(old: unknown): Read<Reference[]> {
  const each = itemsOf(old).map((item) =>
    isFields(item) ? referenceIn(item) : String(item).split('\n').flatMap(referencesIn),
  );
  const unread = each.filter((references) => references === null).length;
  const problem = unread > 0 ? `${unread} of them could not be read` : undefined;
  return { value: each.flatMap((references) => references ?? []), problem };
}

function referenceIn(item: Fields): Reference[] | null {
  const title = firstText(item, ['title', 'name', 'label', 'text', 'source'], '');
  const url = firstText(item, ['url', 'link', 'href'], '');
  if (title || url) return [{ title, url }];
  return valuesIn(item).join('') ? null : [];
}

/** Addresses, a title with its address, or a citation that has none. */
function referencesIn(typed: string): Reference[] {
  const line = typed.replace(/(?:\[([^[\]]*)\]|(?<!\S))\((https?:\/\/\S+)\)/i, '$1 $2').trim();
  const urls = line.match(ADDRESS) ?? [];
  if (urls.length === 0) return line ? [{ title: line, url: '' }] : [];
  const words = line.replace(ADDRESS, ' ').match(/[\p{L}\p{N}](?:.*[\p{L}\p{N})])?/u);
  return urls.map((url) => ({ title: words?.[0] ?? '', url }));
}

/** Lists show only articles with one of the five tags, spelt exactly. */
function readTags(old: unknown): Read<unknown> {
  const items = typeof old === 'string' ? old.split(/[,;\n]/) : itemsOf(old);
  if (items.some((item) => typeof item === 'object')) return { value: old };
  const tags = items.map((item) => String(item).trim()).filter(Boolean);
  return { value: tags.map((tag) => TAGS.find((known) => fold(known) === fold(tag)) ?? tag) };
}

function itemsOf(old: unknown): unknown[] {
  return [old].flat(2).filter((item) => item !== null);
}

function firstText(item: Fields, names: string[], otherwise = JSON.stringify(item)): string {
  return names.map((name) => valuesIn(item[name]).join(' ').trim()).find(Boolean) ?? otherwise;
}

function quoted(texts: string[]): string {
  return cut(texts.map((text) => `“${text.trim()}”`).join(' or '), 200);
}
