import anyAscii from 'any-ascii';
import { fold } from '../text.ts';

/** Replaces letters by a table of `from:to` pairs, of which the first that fits wins. */
function scheme(table: string): (text: string) => string {
  const pairs = table
    .split(' ')
    .map((pair): [string, string] => [pair.replace(/:.*/, ''), pair.replace(/.*:/, '')]);
  const latin = new Map(pairs);
  const letters = new RegExp([...latin.keys()].join('|'), 'g');
  return (text) => text.replace(letters, (found) => latin.get(found) ?? found);
}

/** The usual ways to write alphabets in plain Latin letters, as far as they differ from that of `anyAscii`. */
const SCHEMES = [
  // German, Nordic, Hungarian and Serbian, where a keyboard lacks the letter
  scheme('ä:ae ö:oe ü:ue å:aa ø:oe ő:oe ű:ue đ:dj'),
  // Slavic, Romanian and Turkic letters by their sound in English
  scheme('š:sh ş:sh ș:sh č:ch ç:ch ć:ch ž:zh ț:ts ţ:ts ğ:gh ə:a đ:dj æ:a'),
  // Cyrillic: scholarly and Serbian, in addresses, in passports, Ukrainian, Bulgarian, German
  scheme('ж:z ц:c ч:c ш:s щ:sc х:h ђ:d џ:dz'),
  scheme('ц:c х:h ё:yo'),
  scheme('ё:yo дж:j'),
  scheme('г:h и:y'),
  scheme('щ:sht ъ:a х:h'),
  scheme('ж:sh х:ch ц:z з:s ё:jo'),
  // Greek: the national standard before voiced and voiceless sounds, by sound, classical
  scheme('ου:ou αυ:av ευ:ev γγ:ng'),
  scheme('ου:ou αυ:af ευ:ef γγ:ng'),
  scheme('ου:ou αυ:av ευ:ev γγ:ng μπ:b ντ:d γκ:g χ:h αι:e ει:i οι:i'),
  scheme('ου:ou αυ:av ευ:ev γγ:ng μπ:b'),
  scheme('ου:ou αυ:au ευ:eu γγ:ng β:b η:e φ:ph'),
];

const NOT_ASCII = /\P{ASCII}/u;
const ALPHABETS = /[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}\p{sc=Armenian}\p{sc=Georgian}]+/gu;
const NOT_LATIN = /(?!\p{sc=Latin})\p{L}/u;
const EAST_ASIAN_NAME = /^[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}ー\p{sc=Hangul}]{2,}$/u;

/** Letters that stand for one sound in different schemes. Cyrillic е is written "ye" as well as "e". */
const sameSounds = scheme(
  'shch:sh sch:sh tch:ch tsh:ch ch:ch kh:h ph:f tz:ts c:k x:ks w:v ye:e je:e ie:e j:i y:i ou:u',
);
/** A doubled letter, or the e that stands for an umlaut. */
const SILENT = /([a-z])(?=\1)|(?<=[aiou])e/g;

/** A name shorter than this has too many namesakes to be known by its sound. */
const SHORTEST_BY_SOUND = 5;

export function isLatin(text: string): boolean {
  return !NOT_LATIN.test(text);
}

/** Lower-case text with its alphabets in plain Latin letters. Other scripts stay, and so do the spaces. */
export function inLatin(text: string): string {
  if (!NOT_ASCII.test(text)) return text;
  return fold(text.replace(ALPHABETS, (letters) => anyAscii(letters).replace(/\W/g, '')));
}

/** The usual ways to write it in plain Latin letters: Müller is 'muller' and 'mueller'. */
function spellingsOf(text: string): string[] {
  const lower = text.toLowerCase();
  if (!NOT_ASCII.test(lower)) return [lower];
  const bare = lower.replace(/\p{sc=Greek}+/gu, fold);
  return [...new Set([bare, ...SCHEMES.map((spell) => spell(bare))])].map(inLatin);
}

/** Is equal for spellings that differ only as schemes do: 'lukoyl' and 'lukoil'. It keeps the spaces. */
export function soundOf(spelling: string): string {
  return sameSounds(spelling).replace(SILENT, '');
}

/** What to file a name under, so that its other spellings find it. */
export function soundsOf(text: string): string[] {
  if (!NOT_ASCII.test(text)) return [soundOf(text.toLowerCase())];
  // One Chinese character sounds like a hundred others, so only a whole name is read aloud.
  const aloud = EAST_ASIAN_NAME.test(text) ? [anyAscii(text).toLowerCase()] : [];
  return [...new Set([...spellingsOf(text), ...aloud].map(soundOf))];
}

/**
 * Of two names without their spaces: `same` if one is a usual spelling of the other, and `similar` if they only
 * sound alike, as Mueller and Muller do. Two names in other scripts are compared as they are written.
 */
export function likenessOf(one: string, other: string): 'same' | 'similar' | null {
  if (fold(one) === fold(other)) return 'same';
  if (!isLatin(one) && !isLatin(other)) return null;
  if (overlap(spellingsOf(one), spellingsOf(other))) return 'same';

  const sounds = soundsOf(other).filter((sound) => sound.length >= SHORTEST_BY_SOUND);
  if (!overlap(soundsOf(one), sounds)) return null;
  const isFromAlphabet = !isLatin(one + other) && isLatin(inLatin(one + other));
  return isFromAlphabet ? 'same' : 'similar';
}

function overlap(some: string[], others: string[]): boolean {
  return some.some((one) => others.includes(one));
}
