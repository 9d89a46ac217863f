import { isEnglishWord } from '#server/platform/english-words.ts';
import { inBatches } from '#server/platform/pacing.ts';
import { type CompanyText, readCompanyText } from '#shared/companies/company-names.ts';
import { isLegalForm } from '#shared/companies/legal-forms.ts';
import { ownDomain } from '#shared/companies/own-domain.ts';
import { soundsOf } from '#shared/companies/spellings.ts';
import { createPhraseIndex, wordsOf } from '#shared/words.ts';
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

/** Answers, for a title, every sign of a supplier in it, the surest first. A part of a word is never one. */
export type SupplierFinder = (title: string) => SupplierSign[];

export async function createSupplierFinder(suppliers: Supplier[]): Promise<SupplierFinder> {
  const phrases = createPhraseIndex<Name>();
  // These two are looked up with one "word": a name run together, or a domain.
  const wholes = createPhraseIndex<Name>();
  const domains = createPhraseIndex<SupplierSign>();

  function addName(name: Name, text: CompanyText): void {
    const [core = [], rest] = readingsOf(text);
    for (const sound of new Set(runsOf(text).flatMap(soundsOf))) wholes.add([sound], name);
    // Without its first word, AS Watson would be every Watson.
    for (const words of rest && rest.length > 1 ? [core, rest] : [core]) addPhrase(name, words);
  }

  function addLabel(supplier: Supplier, label: string): void {
    const name = { supplier, found: label, isLabel: true };
    const words = wordsOf(label);
    for (const sound of soundsOf(words.join(''))) wholes.add([sound], name);
    if (isTelling(label, supplier)) addPhrase(name, words);
  }

  function addPhrase(name: Name, words: string[]): void {
    for (const sound of soundsOf(words.join(' '))) phrases.add(sound.split(' '), name);
  }

  function add(supplier: Supplier): void {
    const { name, otherNames } = supplier.watch;
    const own = [ownDomain(supplier.watch)];
    for (const found of [name, ...otherNames]) {
      const text = readCompanyText(found);
      if (text.words.length > 0) addName({ supplier, found, isLabel: false }, text);
      // Some are named by their domain, as Booking.com is.
      if (text.coreWords.length === 1) own.push(...text.domains.map(({ registrable }) => registrable));
    }
    for (const domain of new Set(own))
      if (domain) domains.add([domain], { supplier, found: domain, evidence: 'domain' });
    const label = own[0]?.split('.')[0];
    if (label) addLabel(supplier, label);
  }
  for await (const batch of inBatches(suppliers, 200)) batch.forEach(add);

  const soundingLike = (run: string): Name[] => [...new Set(wholes.foundIn(soundsOf(run)))];

  return (written) => {
    if (suppliers.length === 0) return [];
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
