import { parse } from 'tldts';
import { wordSet } from '../text.ts';
import { CLEAR_ENDING, isEndingAlone } from './defang.ts';
import { doubtAboutName } from './name-doubts.ts';
import { DEFANGED_DOT, type Place, type Reading, withPlainDots } from './reading.ts';

// Only these scripts: others are written without spaces, so a match would include the words around the name.
const LETTER = String.raw`\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}\d`;

/** Matches any word that has a dot. It never backtracks after the dot, which keeps a scan linear. */
export const HOST: string = `(?<![${LETTER}](?:_|-{1,3})?)(?=[${LETTER}_-]{1,100}[.${DEFANGED_DOT}][${LETTER}])[${LETTER}]+(?:(?:[._${DEFANGED_DOT}]|-{1,3})[${LETTER}]+){0,127}`;

/** A name with a space before its ending, as in `evil .com`. */
export const SPACED_HOST: RegExp = new RegExp(
  String.raw`(?<![${LETTER}_.${DEFANGED_DOT}@/-])[a-z\d][\w.${DEFANGED_DOT}-]{0,99}[a-z\d] \.(?:${CLEAR_ENDING}|top)(?:\.[a-z]{2})?(?![\w-]|\.\w)`,
  'gu',
);

/** The Cyrillic and Greek letters that look like Latin ones, and are used in phishing domains. */
export const LOOKALIKES = 'аеорсухіјѕԁһӏԛԝαικνορυ';

const MAX_HOST_LENGTH = 253;

/** Top-level domains that no registry lists: reserved ones (RFC 2606, RFC 7686), internal ones, and malware's own. */
const UNLISTED_ENDINGS = wordSet('example test invalid onion i2p bit bazar local lan internal corp');

const FOREIGN = String.raw`[\p{sc=Cyrillic}\p{sc=Greek}]`;
const WORD_IN_FRONT = new RegExp(
  String.raw`^(?![${LOOKALIKES}]+[.a-z\d-])(?:${FOREIGN}+\.?|\p{Lu}(?<=${FOREIGN})\.)(?=[a-zA-Z\d][\w-]+[.${DEFANGED_DOT}])`,
  'u',
);

/** Text that is stuck to a name's end: `evil.com-based`, a word in another script, or a sentence with no space first. */
const RUN_ON = [
  new RegExp(String.raw`(?<=[.${DEFANGED_DOT}](?!xn--)\p{L}+)-[^.${DEFANGED_DOT}]*$`, 'u'),
  new RegExp(`(?<=[.${DEFANGED_DOT}][a-zA-Z]{2,})${FOREIGN}[^.${DEFANGED_DOT}]*$`, 'u'),
  new RegExp(String.raw`(?<=${DEFANGED_DOT}[a-z]+|\.(?:com|net|org|example))\.\p{Lu}\p{Ll}+$`, 'u'),
];

/** A word before a long dash, or before a hyphen that ends its line. A PDF's line break may be pasted as a space. */
const BROKEN_OFF = /(?<![\w.-])([a-z\d][\w.\u2024-]{0,62})(?:—|- |-[ \t]*\r?\n[ \t]*)$/i;
const INTRODUCES_NAME = /^(?:(?:sub)?domain|host(?:name)?|server|(?:web)?site|address|name|c2|ioc)e?s?$/i;

/** The name without any words that are stuck to it. Its case is kept. */
function nameIn(written: string): string {
  return RUN_ON.reduce((name, rest) => name.replace(rest, ''), written).replace(WORD_IN_FRONT, '');
}

/** The host in lower case, if it has a real or reserved ending. */
export function hostIn(written: string): string | null {
  if (written.length > MAX_HOST_LENGTH || !withPlainDots(written).includes('.')) return null;
  const host = withPlainDots(nameIn(written)).toLowerCase();
  const { domain, isIcann } = parse(host);
  return domain && (isIcann || UNLISTED_ENDINGS.has(host.slice(host.lastIndexOf('.') + 1))) ? host : null;
}

/** Reads a name that is not part of a URL or an email address, and so could also be a file or a piece of code. */
export function readDomain(place: Place): Reading[] {
  const value = hostIn(place.written);
  if (!value) return [];
  const doubt = doubtAboutName({ ...place, written: nameIn(place.written) });
  return doubt ? [{ type: 'domain', value, doubt }] : withBrokenStart(value, place);
}

/** The space may be a way to defang, or part of a sentence such as `they prefer .com`. */
export function readSpacedDomain({ written, before, after }: Place): Reading[] {
  const [start = '', ending = ''] = written.split(' .');
  const value = hostIn(`${start}.${ending}`);
  if (!value || isEndingAlone(start, ending + after) || /\.(?:com|net|org)$/.test(withPlainDots(start)))
    return [];
  const isListed = /(?:^|[\n|:])[ *-]*$/.test(before) && /^ *(?:$|[\r\n|])/.test(after);
  if (isListed) return [{ type: 'domain', value }];
  return [{ type: 'domain', value, doubt: 'A space stands before its ending, so it may be two words.' }];
}

/** In `login—portal.example` the dash may be a hyphen that a word processor replaced, or punctuation. */
function withBrokenStart(value: string, { before, after }: Place): Reading[] {
  const [broken = '', start = ''] = (/[—\s]$/.test(before) && BROKEN_OFF.exec(before)) || [];
  const isAside =
    (!broken.includes('\n') && INTRODUCES_NAME.test(start)) ||
    (broken.endsWith('—') && /^[^.\n]*—/.test(after));
  const whole = start && !isAside && !value.startsWith('www.') && hostIn(`${start}-${value}`);
  if (!whole) return [{ type: 'domain', value }];
  const doubt = 'A long dash or a line break may have cut the name in two.';
  return [whole, value].map((name) => ({ type: 'domain', value: name, doubt }));
}
