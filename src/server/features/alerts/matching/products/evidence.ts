import type { EntryName, EntryText } from './catalogue-entry.ts';
import type { Reading } from './inventory-name.ts';
import {
  hasModel,
  isAddOn,
  isDetail,
  isModelAt,
  isPart,
  type Run,
  runsFrom,
  runsOf,
  sideOf,
  standaloneKey,
} from './product-words.ts';
import {
  ALL,
  ANY_VENDOR,
  amongWords,
  initialsKeys,
  inShort,
  NO_VENDOR,
  namedWith,
  shelvesOfEntry,
  shelvesOfProduct,
  verbatim,
} from './shelves.ts';
import { isKnown, type Vendor } from './vendors.ts';

/** Why an entry may be about a product, the surest first. */
export const EVIDENCE = ['name', 'similar name', 'other vendor', 'mention', 'unnamed'] as const;
export type Evidence = (typeof EVIDENCE)[number];

/** A key that a text looks for, and what it means if a product is filed there. */
export interface Sought {
  key: string;
  judge(reading: Reading): Evidence | undefined;
}

export interface LookUp {
  shelves: string[];
  /** Not called if nothing is on the shelves, as is so for most vendors. */
  seek(): Sought[];
}

export function lookUpsOf(entry: EntryText): LookUp[] {
  const { vendor, names, words, knownWords, unnamed } = entry;
  const shelves = shelvesOfEntry(vendor);
  const isOfVendor = (reading: Reading): boolean =>
    shelvesOfProduct(reading.vendor).some((shelf) => shelves.includes(shelf));

  const inNames = (): Sought[] =>
    names
      .filter((name) => !name.isVendorsOwn)
      .flatMap((name) =>
        seekRuns(runsOf(name.words), (reading, run) => judgeRun(name, vendor, run, reading)),
      );
  const mentions = (): Sought[] =>
    seekRuns(runsOf(knownWords), (reading, run) =>
      isMention(knownWords, run, reading) ? 'mention' : undefined,
    );
  // "Threat Defense" is a part of a known name, but IOS, in "IOS XR", is a known name of its own.
  const partsOfKnownNames = (): Sought[] =>
    seekRuns(runsOf(words), (reading, run) =>
      isKnown(reading.words[0], vendor) || !isMention(words, run, reading) ? undefined : 'mention',
    );
  const mentionsWithoutVendor = (): Sought[] =>
    seekRuns(runsOf(words), (reading, { key }) =>
      !reading.isPackage && standaloneKey(reading.words) === key ? 'mention' : undefined,
    );

  return [
    {
      shelves,
      seek: () => [
        ...seekKeys([verbatim(entry.field)], 'name'),
        ...inNames(),
        ...names.flatMap(seekSimilar),
        ...mentions(),
        ...(words === knownWords ? [] : partsOfKnownNames()),
        ...seekKeys(unnamed ? [ALL[unnamed]] : [], 'unnamed'),
      ],
    },
    { shelves: [NO_VENDOR], seek: () => [...inNames(), ...mentionsWithoutVendor()] },
    { shelves: [ANY_VENDOR], seek: () => seekUnderAnyVendor(entry, isOfVendor) },
    // An entry may name another vendor's product: Google's may say that it affects "Microsoft Edge".
    ...words.map((word, start) => ({
      shelves: [namedWith(word)],
      seek: () =>
        seekRuns(runsFrom(words, start), (reading) => (isOfVendor(reading) ? undefined : 'mention')),
    })),
  ];
}

export function seekRuns(runs: Run[], judge: (reading: Reading, run: Run) => Evidence | undefined): Sought[] {
  return runs.map((run) => ({ key: run.key, judge: (reading) => judge(reading, run) }));
}

function seekKeys(keys: string[], evidence: Evidence): Sought[] {
  return keys.map((key) => ({ key, judge: () => evidence }));
}

/** The name in short, and longer names that hold it. */
function seekSimilar({ words, written, isVendorsOwn }: EntryName): Sought[] {
  if (isVendorsOwn) return [];
  const short = [...initialsKeys(words, 0), ...initialsKeys(written, 1), inShort(words.join(''))];
  return [
    ...seekKeys(short, 'similar name'),
    { key: amongWords(words[0]), judge: (reading) => judgeLonger(words, reading.words) },
  ];
}

/** An inventory may give an author, a reseller or a former owner as the vendor. */
function seekUnderAnyVendor(
  { vendor, names, coined }: EntryText,
  isOfVendor: (reading: Reading) => boolean,
): Sought[] {
  const inNames = names.flatMap(({ words, brand, isVendorsOwn }) => {
    const makers = new Set([...vendor.names.map((each) => each.join('')), ...(brand ? [brand] : [])]);
    // A product that is called as the vendor is: Drupal for "Drupal Core", but only perhaps WordPress for a plugin.
    const isWhole = isVendorsOwn || isPart(words.at(-1)) || makers.has(words.join(''));
    return [
      ...seekKeys([...makers], isWhole ? 'name' : 'similar name'),
      ...seekKeys(isVendorsOwn ? [] : [...makers].map((maker) => maker + words.join('')), 'name'),
      ...seekKeys(
        [...makers].flatMap((maker) => endsOf(words).map((end) => maker + end)),
        'similar name',
      ),
    ];
  });
  const judge: Sought['judge'] = (reading) => (isOfVendor(reading) ? 'similar name' : 'other vendor');
  return [...inNames, ...coined.map((key) => ({ key, judge }))];
}

/** A package may run its vendor's name into the end of a one-word product: roundcubemail, for Roundcube Webmail. */
function endsOf([word = '', ...rest]: string[]): string[] {
  return rest.length > 0
    ? []
    : [4, 5, 6].flatMap((length) => (length < word.length ? word.slice(-length) : []));
}

/** The product's name is this run of the entry's. */
function judgeRun(
  { words, isRange, side }: EntryName,
  vendor: Vendor,
  run: Run,
  reading: Reading,
): Evidence | undefined {
  if (isOtherModel(words, run, reading)) return undefined;
  const rest = words.slice(run.end);
  if (run.start === 0 && rest.length === 0) {
    const isOtherSide = side !== undefined && (sideOf(reading.words) ?? side) !== side;
    const isOneOfRange = isRange && !hasModel(words) && hasModel(reading.words);
    return isOtherSide || isOneOfRange ? 'similar name' : 'name';
  }
  if (reading.isPackage || words.slice(run.start, run.end).every(isDetail)) return undefined;
  if (run.start > 0 || rest.some(isAddOn) || hasModel(words)) return 'similar name';
  // The table lists the siblings of the products that it knows, so any other word after one names a part of it.
  return isKnown(run.key, vendor) || (rest.length <= 3 && isPart(rest.at(-1))) ? 'name' : 'similar name';
}

function isMention(words: string[], run: Run, reading: Reading): boolean {
  const isName = !words.slice(run.start, run.end).every(isDetail) || isKnown(run.key, reading.vendor);
  return isName && !isOtherModel(words, run, reading);
}

/** The text goes on with a model's number. If the product had the same number, a longer run would have matched. */
export function isOtherModel(words: string[], { end }: Run, reading: Reading): boolean {
  return isModelAt(words, end) && hasModel(reading.words);
}

/** For a product whose name contains the entry's. A letter after a model's number is allowed: RV340W contains RV340. */
function judgeLonger(name: string[], longer: string[]): Evidence | undefined {
  const isSame = (word: string, other = ''): boolean =>
    word === other || word === other.replace(/(?<=\d)[a-z]+$/, '');
  const holds = longer.some((_, start) => name.every((word, at) => isSame(word, longer[start + at])));
  return holds && !longer.some((word) => isAddOn(word) && !name.includes(word)) ? 'similar name' : undefined;
}
