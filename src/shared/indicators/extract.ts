import type { IndicatorType } from '../api/mentions.ts';
import { ATTACHMENT_SCHEME } from '../articles/attachments.ts';
import { refang } from './defang.ts';
import { DEFANGED_DOT, withPlainDots } from './defanged-dot.ts';
import { domainIn, HOST, hostIn } from './domains.ts';
import { IPV4, IPV6, ipv4In, ipv6In } from './ip-addresses.ts';
import { separateUrls, URL_PATTERN, urlIn } from './urls.ts';

interface Extracted {
  type: IndicatorType | 'cve' | 'technique';
  value: string;
}

export interface Extraction {
  /** Each value once, in its usual spelling. */
  found: Extracted[];
  /** The text without them, in which to look for names. */
  prose: string;
}

interface Rule {
  type: Extracted['type'];
  /** Has no capturing groups. */
  pattern: RegExp;
  /** Null when the match is something else. */
  read(written: string, before: string, after: string): string | null;
}

const CONTEXT_LENGTH = 60;
const DASH = /[\p{Pd}\u2212]/gu;
const ATTACHMENT = new RegExp(String.raw`\(${ATTACHMENT_SCHEME}[\w-]+`, 'g');

/** These count inside an address too, such as that of a vendor's bulletin. */
const ID_RULES: Rule[] = [
  {
    type: 'cve',
    pattern: /(?<![a-z\d])CVE[\p{Pd}\u2212]\d{4}[\p{Pd}\u2212](?:0\d{3}|[1-9]\d{3,18})(?!\d)/giu,
    read: (id) => id.toUpperCase().replace(DASH, '-'),
  },
  {
    type: 'technique',
    pattern: /(?<![A-Za-z\d])(?:T[01]|t1)\d{3}(?:[./]\d{3})?(?![A-Za-z\d])/g,
    read: (id) => id.toUpperCase().replace('/', '.'),
  },
];

/** In order. Each takes its matches out of the text, so a URL's host is not also a domain. */
const INDICATOR_RULES: Rule[] = [
  { type: 'url', pattern: URL_PATTERN, read: urlIn },
  {
    type: 'email',
    pattern: new RegExp(String.raw`(?<![a-z\d])[a-z\d][\w.%+${DEFANGED_DOT}-]{0,63}@${HOST}`, 'giu'),
    read: emailIn,
  },
  { type: 'ipv6', pattern: IPV6, read: ipv6In },
  { type: 'domain', pattern: new RegExp(HOST, 'gu'), read: domainIn },
  { type: 'ipv4', pattern: IPV4, read: ipv4In },
  hashRule('md5', 32),
  hashRule('sha1', 40),
  hashRule('sha256', 64),
];

/** Takes time in proportion to the text's length. It needs the list of public suffixes, so keep it off the browser. */
export function extract(text: string): Extraction {
  const found = new Map<string, Extracted>();

  function take(from: string, { type, pattern, read }: Rule): string {
    return from.replace(pattern, (written: string, start: number) => {
      const end = start + written.length;
      const before = from.slice(Math.max(0, start - CONTEXT_LENGTH), start);
      const value = read(written, before, from.slice(end, end + CONTEXT_LENGTH));
      if (value === null) return written;
      found.set(`${type} ${value}`, { type, value });
      return '\n';
    });
  }

  const plain = separateUrls(refang(text, DEFANGED_DOT)).replace(ATTACHMENT, '(');
  for (const rule of ID_RULES) take(plain, rule);
  const prose = withPlainDots(INDICATOR_RULES.reduce(take, plain));
  return { found: [...found.values()], prose };
}

function emailIn(written: string): string | null {
  const [mailbox = '', host = ''] = written.split('@');
  const domain = hostIn(host);
  return domain && `${withPlainDots(mailbox).toLowerCase()}@${domain}`;
}

function hashRule(type: IndicatorType, length: number): Rule {
  return {
    type,
    pattern: new RegExp(String.raw`(?<![a-z\d])[a-f\d]{${length}}(?![a-z\d])`, 'gi'),
    read: (hash) => (/^\d+$/.test(hash) ? null : hash.toLowerCase()),
  };
}
