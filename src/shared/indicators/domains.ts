import { parse } from 'tldts';
import { DEFANGED_DOT, withPlainDots } from './defanged-dot.ts';

// Other scripts run on without spaces, so they would swallow the words around a name.
const LETTERS = String.raw`[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}\d]+`;

/** Matches any word too. It never fails after its first letter, which keeps a scan linear. */
export const HOST: string = `${LETTERS}(?:(?:[._${DEFANGED_DOT}]|-{1,3})${LETTERS}){0,127}`;

const MAX_HOST_LENGTH = 253;

/** In no registry's list (RFC 2606 and RFC 7686), or used by malware outside the DNS. */
const UNLISTED_ENDINGS = new Set(['example', 'test', 'invalid', 'onion', 'i2p', 'bit']);

/** Top-level domains that more often end a file's name or a program's property. */
const DOUBTFUL_ENDINGS = new Set(
  `zip mov sh py md rs so ps cab one pub java tf mk pm run
   id name data open read call map new next save show post date target style search play test invalid bit`.split(
    /\s+/,
  ),
);

const PRODUCT_NAMES = /^(?:(?:asp|ado|vb)\.net|(?:com|org|java)\..*)$/;

/** The host in lower case, if it has a real or reserved ending. */
export function hostIn(written: string): string | null {
  if (written.length > MAX_HOST_LENGTH) return null;
  // 'evil.com-based' is an adjective.
  const host = withPlainDots(written)
    .toLowerCase()
    .replace(/(\.(?!xn--)[^.-]+)-[^.]*$/, '$1');
  if (!host.includes('.')) return null;
  const { domain, isIcann } = parse(host);
  return domain && (isIcann || UNLISTED_ENDINGS.has(endingOf(host))) ? host : null;
}

/** The same for a name that stands alone, which may as well be a file or a sentence that lacks its space. */
export function domainIn(written: string, before: string): string | null {
  const host = hostIn(written);
  if (!host || written.includes(DEFANGED_DOT) || host.startsWith('www.')) return host;
  const isInPath = /(?:^|[^\\/])[\\/]$/.test(before);
  const startsSentence = /^\p{Lu}\p{Ll}/u.test(endingOf(written));
  const isDoubtful = DOUBTFUL_ENDINGS.has(endingOf(host)) || PRODUCT_NAMES.test(host);
  return isInPath || startsSentence || isDoubtful ? null : host;
}

function endingOf(host: string): string {
  return host.slice(host.lastIndexOf('.') + 1);
}
