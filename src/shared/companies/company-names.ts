import { parse as parseDomain } from 'tldts';
import { refang } from '../indicators/defang.ts';
import { fold } from '../text.ts';
import { wordsOf } from '../words.ts';

const LEGAL_SUFFIXES = new Set(
  `inc incorporated corp corporation co company cos ltd limited llc llp lllp lp plc pllc pc ulc
   gmbh mbh ag kg kgaa ohg ug se sa sas sasu sarl sca snc cie srl spa sl slu sau sab sapi cv ltda eireli lda
   nv bv bvba sprl ab as asa aps oy oyj pty pte pvt sdn bhd berhad tbk kk
   sro zoo doo kft zrt nyrt jsc pjsc ojsc ooo pao wll fze fzco`.split(/\s+/),
);
/** These are part of a legal form only in front of its last word: S.A. de C.V., Sp. z o.o., Private Limited. */
const WITHIN_SUFFIXES = new Set(['de', 'sp', 'private', 'public']);

const HOST = /(?<![\p{L}\p{N}-])[\p{L}\p{N}-]{1,63}(?:\.[\p{L}\p{N}-]{1,63}){1,10}/gu;
const DOTTED_INITIALS = /(?<![\p{L}\p{N}.-])\p{L}(?:[./] ?\p{L}(?![\p{L}\p{N}]))+/gu;
/** Letters that Unicode doesn't take apart into a base and an accent. */
const PLAIN_LETTERS: Record<string, string> = { ø: 'o', ł: 'l', đ: 'd', ı: 'i', æ: 'ae', œ: 'oe' };

interface Domain {
  /** `example.co.uk` */
  registrable: string;
  /** `example` */
  label: string;
}

/** A company's name, or a title that may hold one, in the forms in which they are compared. */
export interface CompanyText {
  /** A domain gives its labels, but not its ending. */
  words: string[];
  /** The words without a leading "The" and legal suffixes. */
  coreWords: string[];
  /** Equal for two spellings of one name. */
  key: string;
  /** How the name may be run together as a domain's label. */
  asLabels: string[];
  domains: Domain[];
}

export function readCompanyText(text: string): CompanyText {
  const plain = fold(refang(text))
    .replace(/[øłđıæœ]/g, (letter) => PLAIN_LETTERS[letter] ?? letter)
    .replace(/\bz ?o\. ?o\b/g, 'zoo')
    .replace(DOTTED_INITIALS, (initials) => initials.replace(/[./ ]/g, ''));

  const domains: Domain[] = [];
  const endings: string[] = [];
  const withoutEndings = plain.replace(HOST, (host) => {
    const found = domainStarting(host);
    if (!found) return host;
    domains.push(found.domain);
    endings.push(found.ending);
    return `${found.before} ${found.domain.label} ${found.after}`;
  });

  const spelledOut = wordsOf(withoutEndings.replaceAll('&', ' and '));
  const words = spelledOut.filter((word) => word !== 'and');
  const coreWords = withoutLegalForm(words);
  const labels = [words, coreWords, spelledOut, withoutLegalForm(spelledOut)].map((form) => form.join(''));
  // The endings keep acer.co from being "Acer Co", and zurich.com.br from being "Zurich".
  return {
    words,
    coreWords,
    key: [coreWords.join(''), ...endings].join('.'),
    asLabels: [...new Set(labels)],
    domains,
  };
}

/** Scraped titles run words on after a domain, so labels are dropped from the end until it is one. */
function domainStarting(
  host: string,
): { domain: Domain; ending: string; before: string; after: string } | null {
  const parts = host.split(/(?=[.-])/);
  for (let count = parts.length; count > 1; count--) {
    const found = parseDomain(parts.slice(0, count).join(''), { allowPrivateDomains: true });
    const { domain, domainWithoutSuffix: label, publicSuffix: ending, subdomain } = found;
    const isReal = found.isIcann || found.isPrivate || ending === 'example' || ending === 'test';
    // "Co.Ltd" is a legal form, though .ltd is an ending.
    if (!domain || !label || !ending || !isReal || (LEGAL_SUFFIXES.has(label) && LEGAL_SUFFIXES.has(ending)))
      continue;
    const before = (subdomain ?? '').replace(/^www\d?\b/, '');
    return { domain: { registrable: domain, label }, ending, before, after: parts.slice(count).join('') };
  }
  return null;
}

function withoutLegalForm(words: string[]): string[] {
  const core = words[0] === 'the' && words.length > 1 ? words.slice(1) : [...words];
  const length = core.length;
  while (core.length > 1) {
    const last = core.at(-1) ?? '';
    // "Zoo" is a word of its own, except after "Sp.".
    const isSuffix = last === 'zoo' ? core.at(-2) === 'sp' : LEGAL_SUFFIXES.has(last);
    if (!isSuffix && !(core.length < length && WITHIN_SUFFIXES.has(last))) break;
    core.pop();
  }
  return core;
}
