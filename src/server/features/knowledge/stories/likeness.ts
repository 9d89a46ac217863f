import { DAY } from '#server/platform/time.ts';
import type { Steps } from '#shared/steps.ts';
import { isCountry, isPlace } from './places.ts';
import { isCve, packedTerms, packedWeights } from './terms.ts';

/* How alike two items are: the cosine of their terms, each weighted by how rare it is in the news of those days. */

/** A stored item, as grouping sees it. */
export interface Told {
  itemSeq: number;
  storySeq: number;
  toldAt: string;
  outlet: string;
  terms: string;
  arranged: number;
}

/** Compares the items of a few days. Most are never compared, so each is weighed only when it is needed. */
export interface Comparer {
  likeness(one: Told, other: Told): number;
  /** The few items that are most like it, of those that are `atLeast` alike. */
  neighboursOf(told: Told, atLeast: number): Told[];
}

/** There is one for each text, so that a crowd of items is compared without hashing their words again. */
interface Term {
  text: string;
  holders: Holder[];
}

interface Holder {
  told: Told;
  terms: Term[];
  account?: Account;
}

interface Account {
  terms: Term[];
  /** In the order of `terms`. */
  weights: number[];
  outlet: string;
  time: number;
  cves: Term[];
  names: Term[];
  /** Those among its names. */
  countries: Term[];
}

/** Counted as if there were this many more items, so that a quiet day's one big story doesn't make its words look common. */
const MORE_ITEMS = 200;
/** And this many more with each term, so that a word which only one outlet chose doesn't outweigh the shared ones. */
const MORE_HOLDERS = 2;

/** One outlet seldom tells a story twice, but often tells different ones in the same words. */
const SAME_OUTLET = 0.75;
const OTHER_CVES = 0.5;
const OTHER_NAMES = 0.3;
const OTHER_COUNTRIES = 0.5;
/** Much happens in one place, so it tells stories apart better than it joins them. */
const SAME_PLACE = 0.7;
/** One term in common is chance, and so are places alone, unless that is all that either says. */
const LEAST_SHARED = 2;
const SAME_CVE_BONUS = 0.1;
const LOSS_PER_DAY = 0.15;
const MOST_DAYS = 2;

/** Neighbours are sought among this many holders of an item's terms, the rarest terms first. */
const HOLDERS_READ = 150;
const CANDIDATES = 10;
/** Of an item's weight, which a candidate must have among its terms. */
const LEAST_SHARE = 0.05;
const NEIGHBOURS = 6;

export function* comparerOf(nearby: Told[]): Steps<Comparer> {
  const holders = yield* holdersOf(nearby);
  const rarityOf = (term: Term): number =>
    Math.log((nearby.length + MORE_ITEMS) / (term.holders.length + MORE_HOLDERS));

  function accountOf(told: Told): Account {
    const holder = holders.get(told) ?? { told, terms: [] };
    holder.account ??= weigh(holder, rarityOf);
    return holder.account;
  }
  const likeness: Comparer['likeness'] = (one, other) => compare(accountOf(one), accountOf(other));

  function candidatesFor(told: Told): Told[] {
    const { terms, weights } = accountOf(told);
    const rarestFirst = terms
      .map((term, at) => ({ weight: weights[at] ?? 0, all: term.holders }))
      .sort((a, b) => a.all.length - b.all.length);
    const shared = new Map<Told, number>();
    let left = HOLDERS_READ;
    for (const { weight, all } of rarestFirst) {
      if (left <= 0) break;
      const others = all.slice(-left);
      for (const { told: other } of others) shared.set(other, (shared.get(other) ?? 0) + weight ** 2);
      left -= others.length;
    }
    shared.delete(told);
    return topOf([...shared], CANDIDATES, LEAST_SHARE);
  }

  return {
    likeness,
    neighboursOf: (told, atLeast) =>
      topOf(
        candidatesFor(told).map((other) => [other, likeness(told, other)]),
        NEIGHBOURS,
        atLeast,
      ),
  };
}

function* holdersOf(nearby: Told[]): Steps<Map<Told, Holder>> {
  const holders = new Map<Told, Holder>();
  const terms = new Map<string, Term>();
  for (const told of nearby) {
    const holder: Holder = { told, terms: [] };
    for (const text of packedTerms(told.terms)) {
      let term = terms.get(text);
      if (!term) {
        term = { text, holders: [] };
        terms.set(text, term);
      }
      term.holders.push(holder);
      holder.terms.push(term);
    }
    holders.set(told, holder);
    if (holders.size % 100 === 0) yield;
  }
  return holders;
}

function topOf(scored: [Told, number][], count: number, atLeast: number): Told[] {
  const ranked = scored.filter(([, score]) => score >= atLeast).sort((a, b) => b[1] - a[1]);
  return ranked.slice(0, count).map(([told]) => told);
}

/** Its weights become a vector of length one. */
function weigh({ told, terms }: Holder, rarityOf: (term: Term) => number): Account {
  const given = packedWeights(told.terms);
  const weights = terms.map((term, at) => (given.weights[at] ?? 0) * rarityOf(term));
  const length = Math.hypot(...weights);
  const names = terms.filter(({ text }) => given.names.includes(text));
  return {
    terms,
    weights: weights.map((weight) => weight / length),
    outlet: told.outlet,
    time: Date.parse(told.toldAt),
    cves: terms.filter(({ text }) => isCve(text)),
    names,
    countries: names.filter(({ text }) => isCountry(text)),
  };
}

function compare(one: Account, other: Account): number {
  let [alike, shared, places] = [0, 0, 0];
  one.terms.forEach((term, at) => {
    const theirs = other.terms.indexOf(term);
    if (theirs < 0) return;
    alike += (one.weights[at] ?? 0) * (other.weights[theirs] ?? 0) * (isPlace(term.text) ? SAME_PLACE : 1);
    shared++;
    if (isPlace(term.text)) places++;
  });
  const isChance = shared < LEAST_SHARED || shared === places;
  if (isChance && shared < Math.max(one.terms.length, other.terms.length)) return 0;
  if (lacksAll(one, other.names) && lacksAll(other, one.names)) alike *= OTHER_NAMES;
  if (lacksAll(one, other.countries) && lacksAll(other, one.countries)) alike *= OTHER_COUNTRIES;
  if (one.outlet && one.outlet === other.outlet) alike *= SAME_OUTLET;
  if (one.cves.some((cve) => other.terms.includes(cve))) alike += SAME_CVE_BONUS;
  else if (one.cves.length > 0 && other.cves.length > 0) alike *= OTHER_CVES;
  return alike * (1 - LOSS_PER_DAY * Math.min(MOST_DAYS, Math.abs(one.time - other.time) / DAY));
}

/** "Curfew declared in Lagos" is not "Curfew declared in Nairobi". */
function lacksAll({ terms }: Account, names: Term[]): boolean {
  return names.length > 0 && !names.some((name) => terms.includes(name));
}
