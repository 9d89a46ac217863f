import { wordSet } from '../text.ts';
import { DEFANGED_DOT, type Place } from './reading.ts';

/** Top-level domains that are not file extensions, and are rare as property names in code. */
const OLD_ENDINGS = wordSet('com net org gov edu mil biz example onion i2p');

/** Most newer top-level domains are also words, such as `email` and `data`. Names that end in these are usually hosts. */
const USUAL_ENDINGS = wordSet(`
  info xyz top site online club shop store tech icu cyou buzz live life world pro vip win fun website space cloud
  click monster sbs cfd lol bond quest rest mobi asia pics digital agency network services solutions blog news today best guru wang bazar`);

const FILE_ENDINGS = wordSet(`
  pl pm py sh md rs so ps tf mk cc ml mm la ac am ai pf sc sv cr gd gs mo
  zip mov cab app one pub java run bundle map inc cat prof desktop mobi`);

/** Countries' endings that are also short words of prose or code. */
const WORD_ENDINGS = wordSet('id is as do to in at ms');

/** What the names of packages, global objects and malware families start with. */
const CODE_STARTS = wordSet(`
  this self window document console process os sys req res ctx system java javax android
  trojan backdoor worm virus ransom hacktool win32 win64 w32 msil`);

/** The usual names of variables. They start hosts too, as in `api.evil.top`, so they count only in a name of two parts. */
const VARIABLES = wordSet(`
  user item data app api config settings event result request response error obj file log logger logging model`);

const TWO_PART_ENDING = /\.(?:com?|net|org|gov|edu|ac)\.[a-z]{2}$/i;
const REVERSED_NAME = /^(?:com|org|net|java|javax|android)\.[^.]+\.|^(?:java|com|org)\./;
const KNOWN_PROGRAM =
  /^(?:(?:asp|ado|vb|system|ml)\.net|(?:command|more|tree|mode|chcp|format)\.com|socket\.io)$/;

const CALLED_A_HOST =
  /(?:(?<![\w.-])(?:(?:sub)?domains?|host(?:name)?s?|(?:web)?sites?|c2|c&c|cnc|contact(?:s|ed)|resolve[sd]|registered)|\b(?:beacon|connect|resolv|redirect)\w* to|\bhosted (?:at|on))[\s:*`"'|(]+$/i;
const CALLED_A_FILE = /(?<![\w.-])(?:file(?:name)?s?|scripts?|binary|library|module|class|import)[ :*`"']+$/i;

/** Part of the name is hidden or varies, as in `ba**nk.example`, `ns[1-4]-cdn.example` and `{id}-cdn.example`. */
const MASKED_START = /(?:[a-z\d](?:\*+|\[[\w-]+\]|\(\w\))-?|[\]}>*]-|\{\w+\})$/i;

const FILE = 'It may be the name of a file.';
const CODE = 'It may be a name from a program, or of a product.';
const RARE_ENDING = 'Its ending is rare in domains. It may be a name from a program.';

/** Why a name with a real ending may not be a host. Undefined if there is no reason to doubt it. */
export function doubtAboutName({ written, before, after }: Place): string | undefined {
  const name = written.toLowerCase();
  const lead = before.slice(-40);
  if (MASKED_START.test(lead)) return 'It may be the end of a longer name.';
  if (name.includes(DEFANGED_DOT) || name.startsWith('www.')) return undefined;

  // Two slashes start a host, as in \\files.example\share.
  if (/(?:^|[^\\/])[\\/]$/.test(lead)) return FILE;
  if (KNOWN_PROGRAM.test(name) || REVERSED_NAME.test(name)) return CODE;
  if (CALLED_A_HOST.test(lead) || /^:\d{2,5}\b/.test(after)) return undefined;

  const [owner = '', ending = ''] = written.split('.').slice(-2);
  if (written !== written.toUpperCase() && ending !== ending.toLowerCase()) {
    return 'It may be a name from a program, or two sentences without a space.';
  }
  // A registered domain can't have an underscore.
  if (owner.includes('_')) return CODE;
  return doubtAboutEnding(ending.toLowerCase(), { written, before: lead, after });
}

function doubtAboutEnding(ending: string, place: Place): string | undefined {
  if (OLD_ENDINGS.has(ending) || TWO_PART_ENDING.test(place.written)) return undefined;
  if (FILE_ENDINGS.has(ending) || CALLED_A_FILE.test(place.before)) return FILE;
  if (looksLikeCode(ending, place)) return CODE;
  const isCountry = ending.length === 2 || /^xn--|\P{ASCII}/u.test(ending);
  return isCountry || USUAL_ENDINGS.has(ending) ? undefined : RARE_ENDING;
}

function looksLikeCode(ending: string, { written, before, after }: Place): boolean {
  const [start = '', ...others] = written.toLowerCase().split('.');
  const isTwoWords = others.length === 1 && /^[a-z]+$/.test(start);
  if (CODE_STARTS.has(start) || (isTwoWords && (VARIABLES.has(start) || WORD_ENDINGS.has(ending))))
    return true;
  const isCalledOrSet = /^(?:\((?!\d+\.)| ?=)/.test(after);
  return isCalledOrSet || before.endsWith('$') || /^[a-z]+[A-Z]/.test(written);
}
