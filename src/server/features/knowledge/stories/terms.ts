import { LRUCache } from 'lru-cache';
import { isEnglishWord } from '#server/platform/english-words.ts';
import { CVE_ID } from '#shared/cves.ts';
import { fold, plainSigns } from '#shared/text.ts';
import { writtenWords } from '#shared/words.ts';
import { takePlaces } from './places.ts';
import { SMALL_WORDS, STOCK_TERMS, termOf } from './vocabulary.ts';

/*
 * What a news item is compared by: its places and the stems of its words, and how much each says about which story it tells.
 * They depend on its text alone, so every replica reads the same, with or without reference data.
 */

type Weights = Map<string, number>;

interface Terms {
  weights: Weights;
  /** Those that name the people, things and places of its headline. */
  names: string[];
}

const TITLE_LENGTH = 300;
const SUMMARY_LENGTH = 400;
const LONGEST_WORD = 40;
const MOST_TERMS = 80;
const LEADS_TRIED = 20;
const WORDS_REMEMBERED = 10_000;

const WEIGHTS = { cve: 1.5, name: 1.3, place: 1.15, word: 1, stock: 0.65, impliedPlace: 0.6, year: 0.3 };
const TITLE_FACTOR = 2;

const CVE = new RegExp(String.raw`\b${CVE_ID}\b`, 'gi');
/** What publishing software adds to every summary. */
const SIGN_OFF = /\bThe post .*|\b(Continue reading|Read more)\b.*/s;
/** A separator within a number: 14,500 or 3.7. */
const IN_NUMBER = /(?<=\d)[,.](?=\d)/g;

export function termsOf(title: string, summary: string): Terms {
  const headline = plainSigns(title.slice(0, TITLE_LENGTH));
  const opening = plainSigns(summary.slice(0, SUMMARY_LENGTH)).replace(SIGN_OFF, '');
  const names = new Set([headline, opening].flatMap(namesIn));
  const inHeadline = [...termsIn(headline, names)];
  const weights: Weights = new Map(inHeadline.map(([term, weight]) => [term, weight * TITLE_FACTOR]));
  for (const [term, weight] of termsIn(opening, names)) weights.set(term, weight + (weights.get(term) ?? 0));
  return {
    weights: new Map([...weights].slice(0, MOST_TERMS)),
    names: inHeadline.filter(([, weight]) => weight >= WEIGHTS.place).map(([term]) => term),
  };
}

function termsIn(text: string, names: ReadonlySet<string>): Weights {
  const terms: Weights = new Map();
  for (const [cve] of text.matchAll(CVE)) terms.set(cve.toUpperCase(), WEIGHTS.cve);
  const { named, implied, rest } = takePlaces(text);
  for (const place of implied) terms.set(place, WEIGHTS.impliedPlace);
  for (const place of named) terms.set(place, WEIGHTS.place);
  for (const word of writtenWords(fold(rest.replace(CVE, ' ').replace(IN_NUMBER, '')))) {
    if (SMALL_WORDS.has(word) || word.length > LONGEST_WORD) continue;
    const [term, weight] = readings.memo(word);
    terms.set(term, weight === WEIGHTS.word && names.has(word) ? WEIGHTS.name : weight);
  }
  return terms;
}

/** By folded word. Stemming and the dictionary are slow, and most words come again. */
const readings = new LRUCache<string, [term: string, weight: number]>({
  max: WORDS_REMEMBERED,
  memoMethod(word): [string, number] {
    const term = termOf(word);
    if (STOCK_TERMS.has(term)) return [term, WEIGHTS.stock];
    if (/^\d+$/.test(word)) return [term, /^20\d\d$/.test(word) ? WEIGHTS.year : WEIGHTS.word];
    return [term, isEnglishWord(word) ? WEIGHTS.word : WEIGHTS.name];
  },
});

/** Words with a capital inside a sentence. A headline that gives one to most words says nothing by it. */
function namesIn(text: string): string[] {
  const words = writtenWords(text.replace(/(^|[.:!?]\s+)\S+/g, ' '));
  const capitalised = words.filter((word) => /\p{Lu}/u.test(word));
  return capitalised.length > words.length * 0.6 ? [] : capitalised.map(fold);
}

export function isCve(term: string): boolean {
  return term.startsWith('CVE-');
}

/** The stored form: the terms, their weights in tenths, and the names. */
export function packTerms({ weights, names }: Terms): string {
  const tenths = [...weights.values()].map((weight) => Math.round(weight * 10));
  return [[...weights.keys()], tenths, names].map((list) => list.join(' ')).join('|');
}

export function unpackTerms(packed: string): Terms {
  const { weights, names } = packedWeights(packed);
  return { weights: new Map(packedTerms(packed).map((term, at) => [term, weights[at] ?? 0])), names };
}

/** The weights are in the order of `packedTerms`. */
export function packedWeights(packed: string): { weights: number[]; names: string[] } {
  const [, tenths = '', names = ''] = packed.split('|');
  return { weights: listIn(tenths).map((tenth) => Number(tenth) / 10), names: listIn(names) };
}

/** Without their weights, which is quicker. */
export function packedTerms(packed: string): string[] {
  return listIn(packed.slice(0, packed.indexOf('|')));
}

function listIn(text: string): string[] {
  return text ? text.split(' ') : [];
}

/** Whether an edit has left less than half of the weight on the terms that were there. A summary that is added has not. */
export function isRewritten(before: string, after: string): boolean {
  const kept = unpackTerms(after).weights;
  let balance = 0;
  for (const [term, weight] of unpackTerms(before).weights) balance += kept.has(term) ? weight : -weight;
  return balance < 0;
}

/** The headline that has most in common with the others, and the earliest of equals. */
export function leadOf<Item extends { title: string }>(headlines: Item[]): Item | undefined {
  if (headlines.length < 3) return headlines.find(({ title }) => title.trim()) ?? headlines[0];
  const read = headlines
    .slice(-LEADS_TRIED)
    .map((item) => ({ item, terms: [...termsOf(item.title, '').weights.keys()] }));
  const counts = new Map<string, number>();
  for (const term of read.flatMap(({ terms }) => terms)) counts.set(term, (counts.get(term) ?? -1) + 1);
  const scoreOf = ({ terms }: { terms: string[] }): number =>
    terms.reduce((sum, term) => sum + (counts.get(term) ?? 0), 0) / Math.sqrt(terms.length || 1);
  return read.reduce((best, each) => (scoreOf(each) > scoreOf(best) ? each : best)).item;
}
