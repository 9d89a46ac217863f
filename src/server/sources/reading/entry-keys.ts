import { createHash } from 'node:crypto';
import { linkKey, webLink } from '#shared/web-link.ts';
import type { ParsedItem } from '../source-kind.ts';
import type { Feed, FeedEntry } from './feed.ts';

type Identity = Pick<ParsedItem, 'key' | 'entry'>;

/**
 * An entry's key is the page that it links to, since publishers rewrite headlines and ids. Where the page can't tell
 * entries apart (there is none, it is the home page, or several share it), its id or content is added as a mark.
 */
export function identifyEntries(feed: Feed, address: string): (entry: FeedEntry) => Identity {
  const feedPage = URL.canParse(address) ? linkKey(address) : address;
  const homePage = feed.homePage && linkKey(feed.homePage);
  const pageOf = (entry: FeedEntry): string => (entry.link ? linkKey(entry.link) : feedPage);
  const markedKeyOf = (entry: FeedEntry): string =>
    withMark(pageOf(entry), ownMark(entry) ?? contentOf(entry));
  const sharedPages = sharedKeys(feed.entries, pageOf);
  const sharedMarks = sharedKeys(feed.entries, markedKeyOf);

  return (entry) => {
    const pageKey = pageOf(entry);
    const isMarkShared = sharedMarks.has(markedKeyOf(entry));
    const ownKey = isMarkShared ? withMark(pageKey, contentOf(entry)) : markedKeyOf(entry);
    if (!entry.link || pageKey === homePage) return { key: ownKey };

    const id = isMarkShared || idIsPage(entry) ? null : entry.id || null;
    return { key: sharedPages.has(pageKey) ? ownKey : pageKey, entry: { pageKey, ownKey, id } };
  };
}

/** The keys that different entries have in common. One entry that is merely listed twice does not count. */
function sharedKeys(entries: FeedEntry[], keyOf: (entry: FeedEntry) => string): Set<string> {
  const firstContents = new Map<string, string>();
  const shared = new Set<string>();
  for (const entry of entries) {
    const key = keyOf(entry);
    if (!firstContents.has(key)) firstContents.set(key, contentOf(entry));
    else if (firstContents.get(key) !== contentOf(entry)) shared.add(key);
  }
  return shared;
}

/** The entry's id, else its link's fragment. An id that only repeats the page is no mark. */
function ownMark(entry: FeedEntry): string | null {
  const { id, link } = entry;
  if (id && (id.includes('#') || !idIsPage(entry))) return id;
  return (link && new URL(link).hash) || null;
}

function idIsPage({ id, link }: FeedEntry): boolean {
  const idLink = webLink(id);
  return idLink !== null && link !== null && linkKey(idLink) === linkKey(link);
}

function contentOf({ title, summary, keyDate }: FeedEntry): string {
  return `${title || summary}\n${keyDate}`;
}

function withMark(page: string, mark: string): string {
  return `${page}#${createHash('sha256').update(mark).digest('hex').slice(0, 20)}`;
}
