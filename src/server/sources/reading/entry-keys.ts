import { createHash } from 'node:crypto';
import { webLink } from '#shared/web-link.ts';
import type { ParsedItem } from '../source-kind.ts';
import type { Feed, FeedEntry } from './feed.ts';
import { linkKey } from './links.ts';

type Identity = Pick<ParsedItem, 'key' | 'aliases'>;

/**
 * An entry is known by its page, since publishers rewrite headlines and ids. Where the page can't tell
 * entries apart (there is none, it is the home page, or several share it), a mark of their own is added.
 */
export function identifyEntries(feed: Feed, address: string): (entry: FeedEntry) => Identity {
  const feedPage = URL.canParse(address) ? linkKey(address) : address;
  const homePage = feed.homePage && linkKey(feed.homePage);
  const pageOf = (entry: FeedEntry): string => (entry.link ? linkKey(entry.link) : feedPage);
  const markedKeyOf = (entry: FeedEntry): string =>
    withMark(pageOf(entry), ownMark(entry) ?? contentOf(entry));
  const pages = census(feed.entries, pageOf);
  const markedKeys = census(feed.entries, markedKeyOf);

  return (entry) => {
    const page = pageOf(entry);
    const key = markedKeyOf(entry);
    if (markedKeys.get(key)?.varied) return { key: withMark(page, contentOf(entry)) };
    if (!entry.link || page === homePage) return { key };

    // The aliases follow an entry when a second one comes to share its page, or ceases to.
    const sharers = pages.get(page);
    if (!sharers?.varied) return { key: page, aliases: [key] };
    return sharers.oldest === entry ? { key, aliases: [page] } : { key };
  };
}

interface Sharers {
  oldest: FeedEntry;
  /** False when they are one entry, however often it is listed. */
  varied: boolean;
}

function census(entries: FeedEntry[], keyOf: (entry: FeedEntry) => string): Map<string, Sharers> {
  const sharersByKey = new Map<string, Sharers>();
  for (const entry of entries) {
    const key = keyOf(entry);
    const { oldest, varied } = sharersByKey.get(key) ?? { oldest: entry, varied: false };
    sharersByKey.set(key, {
      oldest: (entry.date ?? '') <= (oldest.date ?? '') ? entry : oldest,
      varied: varied || contentOf(entry) !== contentOf(oldest),
    });
  }
  return sharersByKey;
}

/** The entry's id, else its link's fragment. An id that only repeats the page is no mark. */
function ownMark({ id, link }: FeedEntry): string | null {
  const idLink = webLink(id);
  const repeatsPage = idLink && link && !idLink.includes('#') && linkKey(idLink) === linkKey(link);
  if (id && !repeatsPage) return id;
  return (link && new URL(link).hash) || null;
}

function contentOf({ title, summary, date }: FeedEntry): string {
  return `${title || summary}\n${date}`;
}

function withMark(page: string, mark: string): string {
  return `${page}#${createHash('sha256').update(mark).digest('hex').slice(0, 20)}`;
}
