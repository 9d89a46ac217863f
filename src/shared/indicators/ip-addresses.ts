import { DEFANGED_DOT, withPlainDots } from './defanged-dot.ts';

const DOT = `[.${DEFANGED_DOT}]`;

export const IPV4: RegExp = new RegExp(
  String.raw`(?<![a-z\d]${DOT}?)\d{1,3}(?:${DOT}\d{1,3}){3}(?![a-z\d]|${DOT}\d)`,
  'gi',
);

export const IPV6: RegExp =
  /(?<![a-z\d]|(?:\b[a-f\d]{1,4}|:):)[a-f\d]{0,4}(?::[a-f\d]{0,4}){2,7}(?:(?:[.\u2024]\d{1,3}){3})?(?![a-z\d]|:[a-z\d:])/gi;

const VERSION_BEFORE =
  /\b(?:versions?|ver\.?|v\.?|builds?|releases?|firmware|section|before|prior to|(?:fixed|patched) in|(?:upgrade|update)d? to)[:\s]+(?:[\d.]+,? (?:and |or |to |through )?){0,4}$/i;
const VERSION_AFTER = /^(?: (?:and|or) (?:earlier|later|older|newer|prior|below|above)\b|-(?:h|rc|beta)\d)/i;

export function ipv4In(written: string, before: string, after: string): string | null {
  const address = withPlainDots(written);
  if (address.split('.').some((part) => Number(part) > 255 || /^0\d/.test(part))) return null;
  if (written.includes(DEFANGED_DOT)) return address;
  // Browsers give their version as 120.0.0.0. A network has its prefix length.
  const isRoundNumber = address.endsWith('.0.0') && !/^\/\d/.test(after);
  return isRoundNumber || VERSION_BEFORE.test(before) || VERSION_AFTER.test(after) ? null : address;
}

/** In its shortest form. Only ranges in use count, which rules out times, MAC addresses and `a::b`. */
export function ipv6In(written: string): string | null {
  if (!/^(?:[23f][a-f\d]{3}:|::ffff:)/i.test(written) || !/\d/.test(written)) return null;
  const url = `http://[${withPlainDots(written).replace(/(?<!:):$/, '')}]`;
  return URL.canParse(url) ? new URL(url).hostname.slice(1, -1) : null;
}
