import type { Caller } from '#server/platform/http/caller.ts';
import { Refusal } from '#server/platform/refusal.ts';
import { ARTICLE_COLLECTIONS } from '#shared/articles/kinds.ts';
import { FEED_COLLECTIONS } from '#shared/feeds/kinds.ts';
import { DEFAULT_TLP, isWithin, type Tlp } from '#shared/tlp.ts';
import { WATCH_COLLECTIONS } from '#shared/watches/kinds.ts';

const under = (folder: string, names: readonly string[]): string[] =>
  names.map((name) => `${folder}/${name}`);

/** These hold items of several markings, and each leaves out what is above the caller's ceiling. */
const FILTERED = [
  ...under('/api/collections', [...ARTICLE_COLLECTIONS, ...FEED_COLLECTIONS]),
  '/api/search',
  '/api/attachments',
  '/api/ask',
  '/mcp',
];
const PUBLIC = [
  '/api/collections/users',
  '/api/feeds/status',
  '/api/advice',
  '/api/openapi.json',
  '/metrics',
];
/** The routes that only say that there is no such route or collection. */
const NOT_FOUND = ['/api/*', '/api/collections/:name'];
const UNMARKED = [
  ...under('/api/collections', [...WATCH_COLLECTIONS, 'alerts']),
  ...under('/api/import', WATCH_COLLECTIONS),
  ...under('/api/export', WATCH_COLLECTIONS),
];

/** A source's address may hold a key, so even reading these takes a write token, which only an admin has. */
const SOURCES = ['/api/sources', '/api/import/opml'];

/** They use POST, and change nothing. */
const QUESTIONS = ['/api/ask', '/mcp'];

function isUnder(starts: string[], route: string): boolean {
  return starts.some((start) => route === start || route.startsWith(`${start}/`));
}

/** The ceiling that a token needs. A route that is not listed here is closed to tokens. */
function ceilingNeeded(route: string): Tlp | null {
  if (isUnder([...FILTERED, ...PUBLIC, ...SOURCES, ...NOT_FOUND], route)) return 'CLEAR';
  return isUnder(UNMARKED, route) ? DEFAULT_TLP : null;
}

export function isOpenToTokens(route: string): boolean {
  return ceilingNeeded(route) !== null;
}

export function checkTokenMayCall({ token, ceiling }: Caller, method: string, route: string): void {
  const needed = ceilingNeeded(route);
  if (!needed) throw new Refusal('forbidden', 'This route needs a sign-in. It is not open to API tokens.');
  if (!isWithin(needed, ceiling)) {
    throw new Refusal('forbidden', `This is TLP:${needed}, and the token's ceiling is TLP:${ceiling}.`);
  }
  if (token?.mayWrite) return;
  if (isUnder(SOURCES, route)) throw new Refusal('forbidden', "Sources need an admin's write token.");
  const isRead = method === 'GET' || method === 'HEAD' || QUESTIONS.includes(route);
  if (!isRead) throw new Refusal('forbidden', 'This token may only read.');
}
