import { isEnglishWord } from '#server/platform/english-words.ts';
import type { CompanyText } from '#shared/companies/company-names.ts';
import { isLegalForm } from '#shared/companies/legal-forms.ts';
import { wordSet } from '#shared/text.ts';
import type { Span } from '#shared/words.ts';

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
export function mayBeEverydayUse(name: CompanyText, headline: CompanyText, { start, end }: Span): boolean {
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
