import { ATTACHMENT_SCHEME } from '../articles/attachments.ts';
import type { Steps } from '../steps.ts';
import { CLEAR_ENDING, refang } from './defang.ts';
import { HOST, hostIn, readDomain, readSpacedDomain, SPACED_HOST } from './domains.ts';
import { readHashes } from './hashes.ts';
import { IPV4, IPV6, readIpv4, readIpv6 } from './ip-addresses.ts';
import { DEFANGED_DOT, type Place, placeIn, type Reading, TAKEN, withPlainDots } from './reading.ts';
import { BARE_URL_PATTERN, readBareUrl, readUrl, separateUrls, URL_PATTERN } from './urls.ts';

export interface Extraction {
  /** Each value once, in its usual spelling. It is doubtful only if every occurrence is. */
  found: Reading[];
  /** The text without the addresses, in which to look for names. */
  prose: string;
}

interface Rule {
  /** Has no capturing groups. */
  pattern: RegExp;
  /** Gives no reading for a false match, and several for an ambiguous one. */
  read(place: Place): Reading[];
  /** Whether later rules still see a doubtful match: a file may be named after its hash. */
  leavesDoubtful?: boolean;
}

const ATTACHMENT = new RegExp(String.raw`\(${ATTACHMENT_SCHEME}[\w-]+`, 'g');

/** Stands in for a long dash during `refang`, which would make it a hyphen and so join the words on either side. */
const LONG_DASH = '\ufffb';

/** A line that ends with a defanged dot, before the last part of the address. */
const WRAPPED_AT_DOT = new RegExp(
  String.raw`\u2024[ \t]*\r?\n[ \t]*(?=(?:${CLEAR_ENDING}|\d{1,3})(?![\w\u2024-]|\.\w))`,
  'g',
);

/** CVE and ATT&CK ids. They are found inside URLs too, such as that of a vendor's bulletin. */
const ID_RULES: Rule[] = [
  {
    pattern: /(?<![a-z\d])CVE[-—]\d{4}[-—](?:0\d{3}|[1-9]\d{3,18})(?!\d)/gi,
    read: ({ written }) => [{ type: 'cve', value: written.toUpperCase().replaceAll('—', '-') }],
  },
  {
    pattern: /(?<![A-Za-z\d])(?:T[01]|t1)\d{3}(?:[./]\d{3})?(?![A-Za-z\d])/g,
    read: ({ written }) => [{ type: 'technique', value: written.toUpperCase().replace('/', '.') }],
  },
];

/** In order. Each takes its matches out of the text, so a URL's host is not also a domain. */
const ADDRESS_RULES: Rule[] = [
  { pattern: URL_PATTERN, read: readUrl },
  {
    pattern: new RegExp(String.raw`(?<![a-z\d])[a-z\d][\w.%+${DEFANGED_DOT}-]{0,63}@${HOST}`, 'giu'),
    read: readEmail,
  },
  { pattern: IPV6, read: readIpv6 },
  { pattern: SPACED_HOST, read: readSpacedDomain, leavesDoubtful: true },
  { pattern: BARE_URL_PATTERN, read: readBareUrl },
  { pattern: new RegExp(HOST, 'gu'), read: readDomain, leavesDoubtful: true },
  { pattern: IPV4, read: readIpv4 },
];

/** Takes time in proportion to the text's length. It needs the list of public suffixes, so keep it off the browser. */
export function* extract(text: string): Steps<Extraction> {
  const found = new Map<string, Reading>();

  function note(reading: Reading): void {
    const key = `${reading.type} ${reading.value}`;
    if (!reading.doubt || !found.has(key)) found.set(key, reading);
  }

  function* take(from: string, { pattern, read, leavesDoubtful }: Rule): Steps<string> {
    let [rest, takenTo] = ['', 0];
    yield;
    for (const { 0: written, index: start } of from.matchAll(pattern)) {
      const readings = read(placeIn(from, start, start + written.length));
      readings.forEach(note);
      if (readings.some(({ doubt }) => !doubt || !leavesDoubtful)) {
        rest += from.slice(takenTo, start) + TAKEN;
        takenTo = start + written.length;
      }
      yield;
    }
    return rest + from.slice(takenTo);
  }

  let rest = separateUrls(plainly(text)).replace(ATTACHMENT, '(');
  for (const rule of ID_RULES) yield* take(rest, rule);
  for (const rule of ADDRESS_RULES) rest = yield* take(rest, rule);
  for (const readings of readHashes(rest)) yield readings.forEach(note);
  return { found: [...found.values()], prose: withPlainDots(rest).replaceAll(TAKEN, '\n') };
}

/** Refangs the text. Long dashes and full-width punctuation are handled first, since they show where an address ends. */
function plainly(text: string): string {
  const separated = text
    .replace(/\u00ad\r?\n/g, '')
    .replace(/[，；！？](?![ａ-ｚ]+＝)|（(?![.．。:：@＠]|dot|at)/g, ' $&')
    // Word processors make a long dash of the two hyphens in an international name.
    .replace(/\bxn[–—]/g, 'xn--')
    .replace(/[—―](?<=:\/\/[\w-]{1,63}.)/g, '-')
    .replace(/[—―]/g, LONG_DASH);
  return refang(separated, DEFANGED_DOT).replace(WRAPPED_AT_DOT, DEFANGED_DOT).replaceAll(LONG_DASH, '—');
}

function readEmail({ written }: Place): Reading[] {
  const [mailbox = '', host = ''] = written.split('@');
  const domain = hostIn(host);
  return domain ? [{ type: 'email', value: `${withPlainDots(mailbox).toLowerCase()}@${domain}` }] : [];
}
