import { parse as parseDomain } from 'tldts';
import { refang } from '../indicators/defang.ts';
import { fold } from '../text.ts';
import { writtenWords } from '../words.ts';
import { type Core, coreOf, isLegalForm } from './legal-forms.ts';
import { inLatin } from './spellings.ts';

const HOST = /(?<![\p{L}\p{N}-])[\p{L}\p{N}-]{1,63}(?:\.[\p{L}\p{N}-]{1,63}){1,10}/gu;
const DOTTED_INITIALS = /(?<![\p{L}\p{N}.-])\p{L}(?:[./] ?\p{L}(?![\p{L}\p{N}]))+/gu;
/** "And" in the usual languages. A single letter needs its spaces, or E-Commerce would lose its E. */
const AND = /&|(?<=[ -])(?:and|und|et|och|og|ve|και|kai)(?=[ -])|(?<= )[yeiиі](?= )/giu;

interface Domain {
  /** `example.co.uk` */
  registrable: string;
  /** `example` */
  label: string;
  /** `shop.example.co.uk`, or empty without a subdomain. On a shared host, this is what names a company. */
  site: string;
}

/** A company's name, or a title that may hold one, in the forms in which they are compared. */
export interface CompanyText {
  /** With case and accents, and without "and". A domain gives its labels, but not its ending. */
  written: string[];
  /** The same words, folded. */
  words: string[];
  /** The words without a leading "The" and legal forms. */
  coreWords: string[];
  core: Core;
  /** Equal for two spellings of one name that differ in case, accents, spaces or legal form. */
  key: string;
  /** The endings of its domains. They keep acer.co from being "Acer Co", and zurich.com.br from being "Zurich". */
  endings: string;
  /** How the name may be run together as a domain's label. */
  asLabels: string[];
  domains: Domain[];
}

export function readCompanyText(text: string): CompanyText {
  const plain = refang(/\P{ASCII}/u.test(text) ? mended(text) : text)
    .replace(/\bz ?o\. ?o\b/gi, 'zoo')
    .replace(DOTTED_INITIALS, (initials) => initials.replace(/[./ ]/g, ''));

  const domains: Domain[] = [];
  let endings = '';
  const withoutEndings = plain.replace(HOST, (host) => {
    const found = domainStarting(fold(host));
    if (!found) return host;
    domains.push(found.domain);
    endings += `.${found.ending}`;
    return `${found.before} ${found.domain.label} ${found.after}`;
  });

  const parts = withoutEndings.split(AND).map(writtenWords);
  const written = parts.flat();
  const words = written.map(fold);
  const core = coreOf(words);
  const coreWords = words.slice(core.start, core.end);
  const withAnd = parts.flatMap((part, index) =>
    part.map((word, at) => (index > 0 && at === 0 ? `and${word}` : word)),
  );
  const labels = [written, withAnd].flatMap((all) => [
    all.join(''),
    all.slice(core.start, core.end).join(''),
  ]);
  const key = inLatin(coreWords.join('')) + endings;
  return { written, words, coreWords, core, key, endings, asLabels: [...new Set(labels)], domains };
}

const LOOK_ALIKES = { cyrillic: 'аеорсухіАВЕКМНОРСТХІ', latin: 'aeopcyxiABEKMHOPCTXI' };

/** Undoes what leak sites do to names, and sets apart the legal forms that East Asian names run into. */
function mended(text: string): string {
  return (
    text
      // UTF-8 that was read as Latin-1: "KÃ¼nstler"
      .replace(/[Ã-ÅÎ-Ñ][\x80-\xbf]/g, (bytes) =>
        new TextDecoder().decode(Uint8Array.from(bytes, (byte) => byte.charCodeAt(0))),
      )
      .replace(/[™®©℠]/g, ' ')
      .normalize('NFKC')
      // A Cyrillic letter typed inside a Latin word
      .replace(
        /(?<=[a-z])\p{sc=Cyrillic}(?!\p{sc=Cyrillic})|(?<!\p{sc=Cyrillic})\p{sc=Cyrillic}(?=[a-z])/giu,
        (letter) => LOOK_ALIKES.latin[LOOK_ALIKES.cyrillic.indexOf(letter)] ?? letter,
      )
      .replace(/\([株有]\)/g, '株式会社')
      .replace(/\([주유]\)|주식회사|유한회사/g, ' 주식회사 ')
  );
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
    if (!domain || !label || !ending || !isReal || (isLegalForm([label]) && isLegalForm([ending]))) continue;
    const before = (subdomain ?? '').replace(/^www\d?\b/, '');
    const site = before && `${before.split('.').at(-1)}.${domain}`;
    return {
      domain: { registrable: domain, label, site },
      ending,
      before,
      after: parts.slice(count).join(''),
    };
  }
  return null;
}
