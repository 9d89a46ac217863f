import type { Db } from '#server/platform/database/engine.ts';
import type { Document } from '#server/platform/documents/collection.ts';
import { parseDate } from '#server/sources/reading/dates.ts';
import { isStaffReport } from '#shared/feeds/events.ts';
import { textAt } from '#shared/fields.ts';
import { cut } from '#shared/text.ts';
import { watchName } from '#shared/watches/fields.ts';
import { itemLink } from '#shared/web-link.ts';
import { keepItems } from '../feeds/index.ts';
import type { StoredWatch } from '../watchlist/index.ts';
import { dropDoubled } from './doubles.ts';
import { dropExcluded } from './exclusions/apply.ts';
import type { Finding, Loss } from './follow.ts';
import { readItems } from './items.ts';
import type { Match } from './matching/match.ts';
import type { MatchedCollection, Matcher } from './matching/matcher.ts';
import { alertIdOf, type Matches, reconcile } from './reconcile.ts';
import { type AlertOfItem, alertsOfItems } from './store.ts';

export interface Occasion {
  collection: MatchedCollection;
  isHistory: boolean;
  /** The item that has just been deleted, as it was. */
  deleted?: Document;
  /** The watches that were saved, if it is not the items that changed. The alerts of other watches are left alone. */
  savedSeqs?: ReadonlySet<number>;
  /** Those of them that nobody saved: an upgrade has them matched again, and can't tell what had changed. */
  upgradedSeqs?: ReadonlySet<number | null>;
}

/**
 * Matches the items as they are stored now, and makes their alerts agree.
 * The caller holds the locks on their collection and on the watchlist, so that neither changes meanwhile.
 */
export async function rematch(trx: Db, matcher: Matcher, ids: string[], occasion: Occasion): Promise<void> {
  const { collection, deleted, savedSeqs, upgradedSeqs } = occasion;
  const isConcerned = (seq: number | null): boolean => seq !== null && (savedSeqs?.has(seq) ?? true);
  const items = await readItems(trx, collection, ids);

  const matches: Matches = new Map();
  const watches = new Map<Finding, StoredWatch>();
  const matchedSeqs: number[] = [];
  for (const { item, seq } of items) {
    const found = matcher.match(collection, item).filter(({ watch }) => isConcerned(watch.seq));
    for (const match of found) {
      const finding = findingOf(item, match, occasion);
      matches.set(finding.id, finding);
      watches.set(finding, match.watch);
    }
    if (found.length > 0 && seq !== undefined) matchedSeqs.push(seq);
  }

  const existing = new Map(items.map(({ item }) => [item.id, item]));
  function causeOf({ itemId, watchSeq, level }: AlertOfItem): Loss['cause'] {
    const item = existing.get(itemId);
    if (!item) return deleted && isStaffReport(deleted) ? 'report withdrawn' : 'item deleted';
    const hasOtherLevel = collection === 'scraped_events' && item.level !== level;
    const atOldLevel = hasOtherLevel ? matcher.match(collection, { ...item, level }) : [];
    if (atOldLevel.some(({ watch }) => watch.seq === watchSeq)) return 'item eased';
    if (upgradedSeqs?.has(watchSeq)) return 'upgraded';
    return savedSeqs ? 'watch changed' : 'item changed';
  }
  for (const alert of await alertsOfItems(trx, collection, ids)) {
    if (isConcerned(alert.watchSeq) && !matches.has(alert.id)) matches.set(alert.id, causeOf(alert));
  }
  await dropDoubled(trx, matches, watches);
  await dropExcluded(trx, matches, matcher, collection, existing);
  await reconcile(trx, matches);
  // Retention must not take an item from under its alert.
  await keepItems(trx, matchedSeqs);
}

function findingOf(
  item: Document,
  { watch, condition, ...match }: Match,
  { collection, isHistory }: Occasion,
): Finding {
  const pair = { watchId: watch.watch.id, watchCollection: watch.collection, collection, itemId: item.id };
  return {
    id: alertIdOf(pair),
    ...pair,
    watchSeq: watch.seq,
    watchName: watchName(watch),
    title: cut(textAt(item, 'victim') || textAt(item, 'title'), 500),
    source: cut(textAt(item, 'source'), 200),
    link: itemLink(item),
    date: parseDate(textAt(item, 'event_date') || textAt(item, 'date')),
    ...match,
    condition: condition ?? null,
    isHistory,
  };
}
