/*
 * Signing in leads to the home page, unless the visitor came by a link that the portal sent. Such a link
 * carries a mark. Anyone can add it, so it must never do more than choose a page of the portal.
 */

const MARK = { name: 'via', value: 'message' };
/** Only there to make a path parsable. */
const BASE = 'https://portal.invalid';

/** The link for a mail, chat message or webhook. `address` is a path on the portal, with any query. */
export function sentLink(portalUrl: string, address: string): string {
  const url = new URL(address, BASE);
  if (!isSent(url)) url.search += `${url.search ? '&' : ''}${MARK.name}=${MARK.value}`;
  return portalUrl.replace(/\/+$/, '') + addressIn(url);
}

/** The page that a path leads to, without the mark, and whether the portal sent it. */
export function readLink(address: string): { page: string; isSent: boolean } {
  const url = new URL(BASE + address);
  const wasSent = isSent(url);
  if (url.searchParams.get(MARK.name) === MARK.value) url.searchParams.delete(MARK.name);
  // A browser takes '//host' for another site.
  return { page: addressIn(url).replace(/^\/+/, '/'), isSent: wasSent };
}

/** Only messages link to a single alert, so that link needs no mark. */
function isSent({ pathname, searchParams }: URL): boolean {
  return searchParams.get(MARK.name) === MARK.value || (pathname === '/alerts' && searchParams.has('alert'));
}

function addressIn({ pathname, search, hash }: URL): string {
  return pathname + search + hash;
}
