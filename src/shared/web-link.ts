import type { Fields } from './fields.ts';

/** The address if it is safe to offer as a link: absolute, http(s), and not a Tor hidden service. */
export function webLink(address: unknown): string | null {
  if (typeof address !== 'string' || !/^\s*https?:\/\//i.test(address) || !URL.canParse(address)) return null;
  const url = new URL(address);
  return /\.onion\.?$/.test(url.hostname) ? null : url.href;
}

/** Where a feed item leads. Outside scrapers name that field `link` or `url`. */
export function itemLink({ link, url }: Fields): string | null {
  return webLink(link) ?? webLink(url);
}
