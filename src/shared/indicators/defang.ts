import type { IndicatorType } from '../api/mentions.ts';
import { plainSigns } from '../text.ts';

/** Matches a sign in any brackets, also when they are doubled or Markdown's backslashes escape them. */
function bracketed(sign: string, padding = ''): RegExp {
  const inner = ` ?(?:${sign}) ?`;
  return new RegExp(
    String.raw`${padding}(?:\[\[${inner}\]\]|\\?[[({]${inner}\\?[\])}]|<(?:${sign})>)${padding}`,
    'gi',
  );
}

const DOT = bracketed(String.raw`\\?\.|。|dot`, ' ?');
const AT = bracketed('@|at', ' ?');
const SEPARATOR = bracketed('[:/]{1,3}');

/** With one bracket only, as in `evil[.com`, or with a typo, as in `evil[,]com`. */
const ODD_DOT = /(?<=[A-Za-z\d])(?:\[\.|\.\]|\[,\]|_(?:dot|DOT)_)(?=[a-z\d])/g;

/*
 * `evil dot com`, `evil . com` and `evil。com` could be prose, so they count only before a top-level domain that is
 * not an English word (a "clear ending"), or between four numbers.
 */
export const CLEAR_ENDING =
  'com|COM|net|org|gov|edu|info|biz|xyz|icu|example|onion|io|co|cc|pw|tk|ru|su|cn|hk|tw|ir|kr|jp|uk|ua|de|fr|nl|pl|eu|br';
const SPELLED_DOT = new RegExp(
  String.raw`(?<=[A-Za-z\d])( dot | DOT | \. |。)(?<!(?<![\w-])(?:[Tt]he|[Aa]n?) ... )(?=(?:[\w-]{1,63}\1){0,5}(?:${CLEAR_ENDING})(?![\w-]|\.\w))`,
  'g',
);
const SPACED_NUMBERS = /(?<![\w.])\d{1,3}(?:(?: dot | \. ?|[.。])\d{1,3}){3}(?!\w|\.\d)/gi;

/** Letters in brackets within a host, as in `ev[i]l.com` and `evil.[com]`. Not `rows[i].co`, a tick box, or in a path. */
const BRACKETED_LETTERS = new RegExp(
  String.raw`\[(?<![^\s/]/[^\s/]{0,64}|[?=&]\S{0,64})(?!(?<![\w.\u2024-]\[)x\])(?:([a-z])\](?=[a-z\d-]{1,63}[.\u2024][a-z\d[]|\u2024(?:${CLEAR_ENDING})\b|\.(?:com|net|org|example)\b|(?<=[.\u2024][a-z]{0,9}\[.\])[a-z])|(?<=[a-z\d][.\u2024].)(${CLEAR_ENDING})\](?!\())`,
  'g',
);

/** Markdown's bold on one part of a name, as in `**evil**[.]com`. */
const BOLD_PART = /\*\*([a-z\d-]{1,63})\*\*(?=[.\u2024][a-z\d])/g;

const LEADS_TO_ENDING =
  /(?<![\w.\u2024\])-])(?:the|an?|any|all|its|their|in|of|on|to|as|with|under|like|from|and|or)$/i;
const ENDING_AND_NOUN =
  /^[a-z]+ (?:tlds?|zones?|(?:ending|extension|file)s?|(?:domain|site|name|link|script)s|addresses)\b/i;

/** Whether the text is about a top-level domain by itself, as in `under .com`, `cheap [.]top domains` and `evil[.]com [.]net`. */
export function isEndingAlone(before: string, after: string): boolean {
  const isOneOfAKind = /\ban? [a-z]+$/i.test(before) && /^[a-z]+ (?:domain|site|address|link)\b/.test(after);
  const isSecondEnding = /\S[.\])](?:com|net|org)$/.test(before) && /^[a-z]{3,}\b(?!\.\w|[[(])/.test(after);
  return isOneOfAKind || isSecondEnding || LEADS_TO_ENDING.test(before) || ENDING_AND_NOUN.test(after);
}

/** `hosted at evil dot com` is not an email address, so the part before `at` must look or be introduced like one. */
const MAILBOX = String.raw`(?:(?:^|\b(?:[Ff]rom|[Ee]-?mail|[Ss]ender|[Cc]ontact|(?:mail|sent|write) to) )[a-z][\w+-]{0,63}|[a-z][._][a-z\d]{1,64})`;
const SPELLED_AT = new RegExp(
  String.raw`(?: at (?=[\w-]{1,63} dot )| @ (?=[\w-]{1,63}(?: dot | ?[[({])))(?<=${MAILBOX} (?:at|@) )`,
  'gm',
);
const SHOUTED_AT = /(?<=[a-z\d]) AT (?=[a-z\d-]{1,63}(?: DOT | dot |[[({]))/g;

const SLASHES = String.raw`(?: ?:? ?//|:\\/\\/|:\\\\|:?__)(?: (?=[\w-]{1,63}[.\u2024]\w))?`;
const HTTP = new RegExp(
  String.raw`(?:\[h[tx]{2}ps?\]|(?:h[tx*_]{2,3}p?|\[h\]ttp|ht?[[(][tx]{1,2}[\])]t?p|meow)(?:s|\[s\]|\(s\))?)${SLASHES}`,
  'gi',
);
const FTP = new RegExp(`f[tx]p(s?)${SLASHES}`, 'gi');

/** Undoes the usual defanged spellings in a text, after `plainSigns`. `dot` is what a defanged dot becomes. */
export function refang(text: string, dot = '.'): string {
  return plainSigns(text)
    .replace(AT, '@')
    .replace(SPELLED_AT, '@')
    .replace(SHOUTED_AT, '@')
    .replace(DOT, (found: string, start: number, all: string) => {
      const end = start + found.length;
      const isApart =
        /^ .*\S$/.test(found) &&
        isEndingAlone(all.slice(Math.max(0, start - 40), start), all.slice(end, end + 40));
      return isApart ? ` ${dot}` : dot;
    })
    .replace(ODD_DOT, dot)
    .replace(SPELLED_DOT, dot)
    .replace(SPACED_NUMBERS, (numbers) => numbers.replace(/ dot | \. ?|。/gi, dot))
    .replace(SEPARATOR, (found) => found.replace(/[^:/]/g, ''))
    .replace(HTTP, (scheme) => (/s/i.test(scheme) ? 'https://' : 'http://'))
    .replace(FTP, (_scheme, secure: string) => (secure ? 'ftps://' : 'ftp://'))
    .replace(/ \.(?<=:\/\/[\w.-]{1,253} \.)(?=[a-z]{2})/g, dot)
    .replace(/(?<=[a-z\d])\\([./_-])(?=[a-z\d])/gi, '$1')
    .replace(BOLD_PART, '$1')
    .replace(BRACKETED_LETTERS, '$1$2');
}

/** A spelling that no mail or chat program turns into a link. */
export function defang(type: IndicatorType, value: string): string {
  if (type === 'ipv6') return value.replaceAll(':', '[:]');
  const dotless = value.replaceAll('.', '[.]');
  if (type === 'url') return dotless.replace(/^http(?=s?:)/, 'hxxp').replace(/^ftp(?=s?:)/, 'fxp');
  return dotless.replace('@', '[@]');
}
