import type { Db } from '#server/platform/db.ts';
import type { Document } from '#server/platform/documents/collection.ts';
import { inBatches } from '#server/platform/pacing.ts';
import { THE_PORTAL } from '#server/platform/reader.ts';
import type { Filtered } from '#shared/alert-filter.ts';
import type { Alert } from '#shared/api/alerts.ts';
import type { AnyWatch, Leg } from '#shared/api/watches.ts';
import { countriesOfEvent } from '#shared/countries/countries.ts';
import { ADVICE, EVENTS } from '#shared/feeds/kinds.ts';
import { ownerOf } from '#shared/watches/fields.ts';
import { WATCH_COLLECTIONS } from '#shared/watches/kinds.ts';
import { legsNamedIn } from '../../alerts/index.ts';
import { feedItems, storedItemsOf } from '../../feeds/index.ts';
import { readableWatches, watchOf } from '../../watchlist/index.ts';

/* What decides who is told of an alert, read from its watch and its item. */

const IDS_PER_QUERY = 500;

type Subject = Pick<
  Alert,
  'id' | 'watchCollection' | 'watchId' | 'collection' | 'itemId' | 'level' | 'reason'
>;

export interface Concern extends Filtered {
  id: string;
  /** The address of its watch's owner. */
  owner?: string;
}

export async function concernsOf(db: Db, alerts: Subject[]): Promise<Concern[]> {
  const watches = await watchesOf(db, alerts);
  const onTrips = alerts.filter(({ watchCollection }) => watchCollection === 'trips');
  const items = {
    [EVENTS]: await itemsOf(db, EVENTS, onTrips),
    [ADVICE]: await itemsOf(db, ADVICE, onTrips),
  };
  return alerts.map(({ id, watchCollection, watchId, collection, itemId, level, reason }) => {
    const watch = watches.get(`${watchCollection} ${watchId}`);
    const item = collection === EVENTS || collection === ADVICE ? items[collection].get(itemId) : undefined;
    const countries = watch ? countriesOf(watch, reason, item) : [];
    return { id, watchCollection, level, countries, owner: watch && ownerOf(watch.watch) };
  });
}

async function watchesOf(db: Db, alerts: Subject[]): Promise<Map<string, AnyWatch>> {
  const found = new Map<string, AnyWatch>();
  for (const collection of WATCH_COLLECTIONS) {
    const ids = alerts.filter((alert) => alert.watchCollection === collection).map(({ watchId }) => watchId);
    for await (const batch of inBatches([...new Set(ids)], IDS_PER_QUERY)) {
      const watches = readableWatches(db, THE_PORTAL).where('collection', '=', collection);
      for (const row of await watches.select(['id', 'collection', 'data']).where('id', 'in', batch).execute())
        found.set(`${collection} ${row.id}`, watchOf(row));
    }
  }
  return found;
}

/** By id: the items in that feed which the alerts are about, if they still exist. */
async function itemsOf(
  db: Db,
  feed: typeof EVENTS | typeof ADVICE,
  alerts: Subject[],
): Promise<Map<string, Document>> {
  const ids = alerts.filter(({ collection }) => collection === feed).map(({ itemId }) => itemId);
  const found = new Map<string, Document>();
  for await (const batch of inBatches([...new Set(ids)], IDS_PER_QUERY)) {
    const stored = await storedItemsOf(feedItems(db, THE_PORTAL, feed).where('id', 'in', batch));
    for (const { item } of stored) found.set(item.id, item);
  }
  return found;
}

function countriesOf({ collection, watch }: AnyWatch, reason: string, item?: Document): string[] {
  if (collection === 'sites' || collection === 'countries') return watch.country ? [watch.country] : [];
  if (collection !== 'trips') return [];
  return legsConcerned(watch.legs, reason, item).flatMap(({ country }) => country ?? []);
}

/** The leg whose days the reason gives, and any other in the item's countries. If that leaves none, all of them. */
function legsConcerned(legs: Leg[], reason: string, item?: Document): Leg[] {
  const struck = item ? countriesOfEvent(item) : [];
  const named = legsNamedIn(reason, legs);
  const concerned = legs.filter((leg) => named.includes(leg) || struck.includes(leg.country ?? ''));
  return concerned.length > 0 ? concerned : legs;
}
