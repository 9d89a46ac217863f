import { isEnglishWord } from '#server/platform/english-words.ts';
import type { Alert } from '#shared/api/alerts.ts';
import { type CompanyText, readCompanyText } from '#shared/companies/company-names.ts';
import { isLegalForm } from '#shared/companies/legal-forms.ts';
import { isLatin, likenessOf } from '#shared/companies/spellings.ts';
import { wordSet } from '#shared/text.ts';
import { hasPhraseAt, type Span } from '#shared/words.ts';
import type { WatchOf } from '../rule.ts';

/* The finder looks names up by their sound. This decides whether a title that sounds like a name really has it. */

export type Supplier = WatchOf<'suppliers'>;

/** The surest first. */
const EVIDENCE = [
  'domain',
  'name',
  'similar name',
  'name in text',
  'name as domain',
  'label in text',
] as const;

/** Inside a longer title, a shorter name that only sounds like the supplier's is a coincidence. */
const SHORTEST_SIMILAR_IN_TEXT = 10;

export interface SupplierSign {
  supplier: Supplier;
  evidence: (typeof EVIDENCE)[number];
  /** The supplier's name or domain that was found. */
  found: string;
  /** In a headline, the words may have their everyday meaning. */
  isEveryday?: boolean;
}

/** One of a supplier's names, or its domain's label. It is read again when a title sounds like it, to save memory. */
export interface Name {
  supplier: Supplier;
  found: string;
  isLabel: boolean;
}

export function confidenceOf({ evidence }: SupplierSign): Alert['confidence'] {
  return evidence === 'domain' || evidence === 'name' ? 'strong' : 'possible';
}

export function surestFirst(one: SupplierSign, other: SupplierSign): number {
  const rank = ({ evidence, isEveryday }: SupplierSign): number =>
    EVIDENCE.indexOf(evidence) + (isEveryday ? EVIDENCE.length : 0);
  return rank(one) - rank(other);
}

/** The name without its legal form, and again without a first word that may be one: AB Volvo, but not SAS Institute. */
export function readingsOf({ written, coreWords, core }: CompanyText): string[][] {
  const words = written.slice(core.start, core.end);
  return core.mayStartWithForm && !coreWords.slice(1).every(isEnglishWord)
    ? [words, words.slice(1)]
    : [words];
}

/** The ways in which the name may be run together, as in a domain. */
export function runsOf(name: CompanyText): string[] {
  return [...new Set([...name.asLabels, ...readingsOf(name).map((words) => words.join(''))])];
}

export function asWholeTitle({ supplier, found, isLabel }: Name, title: CompanyText): SupplierSign[] {
  const name = readCompanyText(found);
  if (isLabel) {
    const isSame = likenessOf(name.words.join(''), title.coreWords.join('')) === 'same';
    return isSame ? [{ supplier, found, evidence: 'label in text' }] : [];
  }
  if (name.endings !== title.endings) return [];
  // A first word counts as a legal form only if both names have it: "AB Volvo" is "Volvo AB", but "AS Watson" need not be "Watson Ltd".
  const hasSameForm =
    name.words.every((word) => title.words.includes(word)) ||
    title.words.every((word) => name.words.includes(word));
  return readingsOf(name).flatMap((ours, index) =>
    readingsOf(title).flatMap((theirs, at): SupplierSign[] => {
      const likeness = likenessOfWords(ours, theirs);
      const isSure = likeness === 'same' && (index + at === 0 || hasSameForm);
      return likeness ? [{ supplier, found, evidence: isSure ? 'name' : 'similar name' }] : [];
    }),
  );
}

export function amongWords(
  { supplier, found, isLabel }: Name,
  title: CompanyText,
  span: Span,
): SupplierSign[] {
  const name = readCompanyText(found);
  const theirs = title.written.slice(span.start, span.end);
  const words = title.words.slice(span.start, span.end);
  // A legal form after a name is not a supplier: "Dupont SAS" is not about SAS.
  const followsName = /^\p{Lu}/u.test(title.written[span.start - 1] ?? '');
  if (span.start >= title.core.end || (followsName && isLegalForm(words))) return [];
  // A transliterated name may happen to be an English word: Мост becomes "most".
  if (!isLatin(name.coreWords.join('')) && words.every(isEnglishWord)) return [];

  const isLong = theirs.join('').length >= SHORTEST_SIMILAR_IN_TEXT;
  const likenesses = (isLabel ? [name.written] : readingsOf(name)).map((ours) =>
    likenessOfWords(ours, theirs),
  );
  const isNamed =
    hasPhraseAt(title.words, name.coreWords, span.start) ||
    likenesses.includes('same') ||
    (isLong && likenesses.includes('similar'));
  if (!isNamed) return [];
  const evidence = isLabel ? 'label in text' : 'name in text';
  return [{ supplier, found, evidence, isEveryday: mayBeEverydayUse(name, title, span) }];
}

export function asDomain({ supplier, found, isLabel }: Name, label: string): SupplierSign[] {
  if (isLabel) return [];
  return runsOf(readCompanyText(found)).some((run) => likenessOf(run, label) === 'same')
    ? [{ supplier, found, evidence: 'name as domain' }]
    : [];
}

/** English words that only sound alike, such as "Filing" and "Filling", are different names. */
function likenessOfWords(ours: string[], theirs: string[]): ReturnType<typeof likenessOf> {
  const likeness = likenessOf(ours.join(''), theirs.join(''));
  const isEnglish = (): boolean => [...ours, ...theirs].every((word) => isEnglishWord(word.toLowerCase()));
  return likeness === 'similar' && isEnglish() ? null : likeness;
}

/** What follows a company's name in the news, and seldom an everyday word. */
const AFTER_A_COMPANY =
  wordSet(`s says confirms admits denies discloses reports warns investigates notifies suffers
  patches fixes releases recalls halts sues sued fined hit hacked breached breach cyberattack ransomware outage ceo`);
/** What stands before the victim of an attack: "Ransomware hits", "Breach at". */
const BEFORE_A_VICTIM =
  /(?:^| )(?:hits?|hacks?|breach|breache[sd]|claims?|(?:attack|cyberattack|breach|outage|strike|fire) (?:at|on))$/;
const ENDS_A_NAME = wordSet('in on at with after as for over by');

/**
 * Whether the headline may use the name as everyday words, as in "Continental shelf" or "the best buy".
 * It does not where its capitals or its neighbours show that a company is meant.
 */
function mayBeEverydayUse(name: CompanyText, headline: CompanyText, { start, end }: Span): boolean {
  const written = headline.written.slice(start, end);
  const words = headline.words.slice(start, end);
  const isEveryday = words.every((word) => word.length < 3 || isEnglishWord(word));
  const isLowerCase = written.every((word) => /^\p{Ll}+$/u.test(word));
  if (headline.domains.some(({ label }) => words.includes(label))) return isEveryday;
  // A name that is not an English word may be a word in another language, if it is written in lower case.
  if (!isEveryday)
    return (
      isLowerCase && words.length === 1 && /^\p{Lu}/u.test(name.written.join('')) && hasBothCases(headline)
    );
  if (words.length > 1) return written.slice(1).some((word) => /^\p{Ll}{4}/u.test(word)) || isLowerCase;
  if (isLowerCase) return true;

  const [word = ''] = written;
  const isAcronym = /^\p{Lu}{3,4}$/u.test(word) && name.written.includes(word);
  return !((isAcronym && hasBothCases(headline)) || standsAsCompany(headline, start));
}

function hasBothCases({ written }: CompanyText): boolean {
  const text = written.join('');
  return /\p{Lu}/u.test(text) && /\p{Ll}/u.test(text);
}

function standsAsCompany({ written, words }: CompanyText, at: number): boolean {
  const next = words[at + 1];
  if (BEFORE_A_VICTIM.test(words.slice(0, at).join(' ')) && (!next || ENDS_A_NAME.has(next))) return true;
  // "Web Shell" and "Hackers Target" are not about Shell or Target, whatever follows.
  if (!next || /^\p{Lu}/u.test(written[at - 1] ?? '')) return false;
  const hasLegalForm = /^\p{Lu}|^plc$/u.test(written[at + 1] ?? '') && next !== 'as' && isLegalForm([next]);
  return hasLegalForm || AFTER_A_COMPANY.has(next);
}
