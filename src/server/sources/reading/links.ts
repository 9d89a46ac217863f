import { webLink } from '#shared/web-link.ts';

const TRACKING_PARAMETER =
  /^((utm|at|ns|mc|pk|mtm|hsa|itm)_.*|wt[_.].*|_hs(enc|mi)|_ga|(fb|g|d|ms|y)clid|igshid|mkt_tok|traffic_source|ocid|cmp|cmpid|ncid|xtor|maca|smid|ref_src)$/i;

export function absoluteAddress(address: string, base: string): string | null {
  const trimmed = address.trim();
  if (trimmed === '') return null;
  if (URL.canParse(trimmed, base)) return new URL(trimmed, base).href;
  return URL.canParse(trimmed) ? new URL(trimmed).href : null;
}

/** The absolute address, if it is safe to offer as a link. */
export function readLink(address: string, base: string): string | null {
  return webLink(absoluteAddress(address.replace(/^\s*(?=www\.)/i, 'https://'), base));
}

/** What stays the same when one page is linked in different ways. The link must be absolute. */
export function linkKey(link: string): string {
  const { host, pathname, searchParams } = new URL(link);
  const query = new URLSearchParams([...searchParams].filter(([name]) => !TRACKING_PARAMETER.test(name)));
  query.sort();
  const page = host.replace(/^www\./, '') + pathname.replace(/\/$/, '');
  return query.size > 0 ? `${page}?${query}` : page;
}
