import { isEnglishWord } from '#server/platform/english-words.ts';
import { readCompanyText } from '#shared/companies/company-names.ts';
import { isLegalForm } from '#shared/companies/legal-forms.ts';
import { ownDomain } from '#shared/companies/own-domain.ts';
import { soundsOf } from '#shared/companies/spellings.ts';
import { createPhraseIndex, type PhraseIndex } from '#shared/phrase-index.ts';
import { wordsOf } from '#shared/words.ts';
import {
  amongWords,
  asDomain,
  asWholeTitle,
  type Name,
  readingsOf,
  runsOf,
  type Supplier,
  type SupplierSign,
  surestFirst,
} from './supplier-signs.ts';

export interface SupplierFinder {
  add(supplier: Supplier): void;
  remove(supplier: Supplier): void;
  /** Every sign of a supplier in a title, the surest first. A part of a word is never one. */
  find(title: string): SupplierSign[];
}

/** Adds a value to an index, or removes it. */
type Visit = <Value extends { supplier: Supplier }>(
  index: PhraseIndex<Value>,
  phrase: string[],
  value: Value,
) => void;

export function createSupplierFinder(): SupplierFinder {
  const phrases = createPhraseIndex<Name>();
  // These two are looked up with one "word": a name run together, or a domain.
  const wholes = createPhraseIndex<Name>();
  const domains = createPhraseIndex<SupplierSign>();

  /** Visits each place where the supplier is filed, so that adding and removing can't disagree. */
  function visitPlaces(supplier: Supplier, visit: Visit): void {
    function visitPhrase(name: Name, words: string[]): void {
      for (const sound of soundsOf(words.join(' '))) visit(phrases, sound.split(' '), name);
    }

    const own = [ownDomain(supplier.watch)];
    for (const found of [supplier.watch.name, ...supplier.watch.otherNames]) {
      const text = readCompanyText(found);
      if (text.words.length === 0) continue;
      const name = { supplier, found, isLabel: false };
      for (const sound of new Set(runsOf(text).flatMap(soundsOf))) visit(wholes, [sound], name);
      const [core = [], rest] = readingsOf(text);
      // "AS Watson" is not filed as "Watson", which would match every Watson.
      for (const words of rest && rest.length > 1 ? [core, rest] : [core]) visitPhrase(name, words);
      // Some are named by their domain, as Booking.com is.
      if (text.coreWords.length === 1) own.push(...text.domains.map(({ registrable }) => registrable));
    }
    for (const domain of new Set(own))
      if (domain) visit(domains, [domain], { supplier, found: domain, evidence: 'domain' });

    const label = own[0]?.split('.')[0];
    if (!label) return;
    const name = { supplier, found: label, isLabel: true };
    const words = wordsOf(label);
    for (const sound of soundsOf(words.join(''))) visit(wholes, [sound], name);
    if (isTelling(label, supplier)) visitPhrase(name, words);
  }

  const soundingLike = (run: string): Name[] => [...new Set(wholes.foundIn(soundsOf(run)))];

  function find(written: string): SupplierSign[] {
    const title = readCompanyText(written);
    const labels = title.domains.map(({ label }) => label.replaceAll('-', ''));
    return [
      ...domains.foundIn(title.domains.flatMap(({ registrable, site }) => [registrable, site])),
      ...readingsOf(title).flatMap((words) =>
        soundingLike(words.join('')).flatMap((name) => asWholeTitle(name, title)),
      ),
      ...soundsOf(title.written.join(' '))
        .flatMap((sound) => phrases.spansIn(sound.split(' ')))
        .flatMap(({ value, ...span }) => amongWords(value, title, span)),
      ...labels.flatMap((label) => soundingLike(label).flatMap((name) => asDomain(name, label))),
    ].sort(surestFirst);
  }

  return {
    add: (supplier) => visitPlaces(supplier, (index, phrase, value) => index.add(phrase, value)),
    remove: (supplier) =>
      visitPlaces(supplier, (index, phrase) => index.remove(phrase, (value) => value.supplier === supplier)),
    find,
  };
}

/**
 * Whether a domain's label points to its owner also among other words. A short or an everyday one does only if the
 * name starts with it or is abbreviated by it: `abb` and `ibm`, but not `se` or `energy`.
 */
function isTelling(label: string, { watch }: Supplier): boolean {
  if (label.length < 3 || isLegalForm([label])) return false;
  if (label.length > 3 && !isEnglishWord(label)) return true;
  const { coreWords } = readCompanyText(watch.name);
  const initials = coreWords.map((word) => word[0]).join('');
  return coreWords[0] === label || initials.startsWith(label);
}
