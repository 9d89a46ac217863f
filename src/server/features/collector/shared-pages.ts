import { type Db, fromJson } from '#server/platform/db.ts';
import { derivedId } from '#server/platform/ids.ts';
import type { EntryKeys, ParsedItem } from '#server/sources/source-kind.ts';
import type { Fields } from '#shared/fields.ts';
import { findListings, type Listing, type Report, storeListings } from './listing-store.ts';
import type { FeedSource } from './source-store.ts';

/**
 * Chooses the key of each feed entry. Many entries may link to one status page, though a reply lists only one of them. So
 * a page that was ever shared is remembered, as a listing without an item. Its entries then go by their own keys.
 */
export async function keyByPage(
  trx: Db,
  { source, listedAt }: { source: FeedSource; listedAt: string },
  items: ParsedItem[],
): Promise<ParsedItem[]> {
  const keys = items.flatMap(({ entry }) => (entry ? [derivedId(entry.pageKey), sharedMark(entry)] : []));
  if (keys.length === 0) return items;
  const listings = await findListings(trx, source.collection, keys);

  const marks = new Set<string>();
  const keyed = items.map((item) => {
    const { entry } = item;
    if (!entry) return item;
    const [pageKey, markKey] = [derivedId(entry.pageKey), sharedMark(entry)];
    const holders = listings.filter(({ key }) => key === pageKey);
    const isShared =
      item.key === entry.ownKey ||
      listings.some(({ key }) => key === markKey) ||
      holders.some((holder) => likeness(holder, item, source) === 'another');
    if (!isShared) return { ...item, aliases: [entry.ownKey] };

    marks.add(markKey);
    // The entry that had the page to itself keeps its item.
    const wasHolder = holders.some((holder) => likeness(holder, item, source) === 'same');
    return { ...item, key: entry.ownKey, aliases: wasHolder ? [entry.pageKey] : [] };
  });

  const mark = { sourceId: source.id, itemSeq: null, part: null, data: null, listedAt, changedAt: listedAt };
  await storeListings(
    trx,
    [...marks].map((key) => ({ ...mark, key })),
  );
  return keyed;
}

function sharedMark({ pageKey }: EntryKeys): string {
  return derivedId(`shared ${pageKey}`);
}

/** Publishers rewrite titles, dates and ids, so it is another entry only if all three differ. */
function likeness(holder: Listing, item: ParsedItem, source: FeedSource): 'same' | 'another' | 'unclear' {
  if (holder.data === null) return 'unclear';
  const held = fromJson<Report>(holder.data);
  const hasSameTitle = held.title === item.fields.title;
  const hasSameDate = dateOf(held) === dateOf(item.fields);
  if (hasSameTitle && hasSameDate) return 'same';

  if (holder.sourceId !== source.id || !held.entryId || !item.entry?.id) return 'unclear';
  if (held.entryId === item.entry.id) return 'same';
  return hasSameTitle || hasSameDate ? 'unclear' : 'another';
}

function dateOf({ date, event_date }: Fields): unknown {
  return date ?? event_date ?? null;
}
