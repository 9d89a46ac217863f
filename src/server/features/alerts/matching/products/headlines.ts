import { type Evidence, isOtherModel, type LookUp, type Sought, seekRuns } from './evidence.ts';
import type { Reading } from './inventory-name.ts';
import { coinedKeys, isAddOn, productWords, type Run, runsOf } from './product-words.ts';
import { STANDALONE } from './shelves.ts';
import {
  isBrand,
  isCalled,
  knownNameAt,
  makersOf,
  type Vendor,
  vendorsAmong,
  withKnownNames,
} from './vendors.ts';

const LONGEST_HEADLINE = 1000;

/** A product's name alone may be an everyday word, such as Exchange, so only with its vendor is it sure. */
export function lookUpsOfHeadline(headline: string): LookUp[] {
  const title = headline.slice(0, LONGEST_HEADLINE);
  const words = productWords(title);
  const runs = runsOf(words);
  const coined = new Set(coinedKeys(title));
  const coinedRuns = runs.filter(({ key }) => coined.has(key));

  const ofKnownVendor = (vendor: Vendor): LookUp => ({
    shelves: [vendor.family?.key ?? ''],
    seek: () => seekBesideVendor(withKnownNames(words, vendor)),
  });
  // "NetScaler" or "ESXi" stands for all the other names of its product.
  const byOtherName = (run: Run, vendor: Vendor): LookUp => ({
    shelves: [vendor.family?.key ?? ''],
    seek: () => [{ key: knownNameAt(words, run.start, vendor)?.word ?? '', judge: () => 'mention' }],
  });
  const distinctive = runs.flatMap((run) =>
    makersOf([run])
      .filter((maker) => coinedRuns.includes(run) || isBrand(maker, run.key))
      .map((maker) => byOtherName(run, maker)),
  );

  return [
    ...vendorsAmong(runs).map(ofKnownVendor),
    { shelves: runs.map(({ key }) => key), seek: () => seekBesideVendor(words) },
    { shelves: [STANDALONE], seek: () => seekRuns(runs, (reading, run) => judgeAlone(words, run, reading)) },
    ...distinctive,
  ];
}

function seekBesideVendor(words: string[]): Sought[] {
  return seekRuns(runsOf(words), (reading, run) => {
    if (isOtherModel(words, run, reading)) return undefined;
    return isAddOn(words[run.end] ?? '') ? 'similar name' : 'name';
  });
}

function judgeAlone(words: string[], run: Run, reading: Reading): Evidence | undefined {
  const { vendor, isVendorsOwn, words: own } = reading;
  const known = vendor && knownNameAt(words, run.start, vendor);
  if (known && known.end > run.end && known.word !== own[0]) return undefined;
  return isVendorsOwn || (vendor && own[0] === run.key && isCalled(vendor, run.key)) ? 'name' : 'mention';
}
