import type { Db } from '#server/platform/database/engine.ts';
import { THE_PORTAL } from '#server/platform/reader.ts';
import type { AnyWatch } from '#shared/api/watches.ts';
import { WATCH_COLLECTIONS } from '#shared/watches/kinds.ts';
import {
  findByIdentity,
  identityOf,
  isSameThing,
  type StoredWatch,
  sharesAlerts,
} from '../watchlist/index.ts';
import type { Finding, TrackedAlert } from './follow.ts';
import { alertIdOf, type Matches } from './reconcile.ts';
import { findTracked } from './store.ts';

/** Of watches of one thing, only this many are asked whether they have the alert. */
const MOST_DOUBLES = 20;

/**
 * Two watches of one thing raise one alert: takes out each new finding that a double already has, at least as surely.
 * An alert that exists stays, with its notes.
 */
export async function dropDoubled(
  trx: Db,
  matches: Matches,
  found: Map<Finding, StoredWatch>,
): Promise<void> {
  const doubles = await doublesOf(trx, [...new Set(found.values())].filter(sharesAlerts));
  // The oldest watch gets the alert.
  const doubled = [...found]
    .filter(([, watch]) => doubles.has(watch))
    .sort(([, one], [, other]) => other.seq - one.seq);
  for (const [finding, watch] of doubled) {
    const ids = (doubles.get(watch) ?? []).map((double) =>
      alertIdOf({ ...finding, watchId: double.watch.id }),
    );
    const stored = new Map(
      (await findTracked(trx, THE_PORTAL, [finding.id, ...ids])).map((alert) => [alert.id, alert]),
    );
    const standing = (id: string): TrackedAlert | undefined =>
      stored.get(id)?.withdrawal ? undefined : stored.get(id);
    const covers = (id: string): boolean => {
      const other = matches.get(id) ?? standing(id);
      return typeof other === 'object' && (other.confidence === 'strong' || finding.confidence !== 'strong');
    };
    if (!standing(finding.id) && ids.some(covers)) matches.delete(finding.id);
  }
}

/** Only those that have any. */
async function doublesOf(trx: Db, watches: StoredWatch[]): Promise<Map<StoredWatch, AnyWatch[]>> {
  const doubles = new Map<StoredWatch, AnyWatch[]>();
  for (const collection of WATCH_COLLECTIONS) {
    const identities = new Map(
      watches.filter((watch) => watch.collection === collection).map((watch) => [watch, identityOf(watch)]),
    );
    const alike = await findByIdentity(trx, collection, [...identities.values()]);
    for (const [watch, identity] of identities) {
      const others = (alike.get(identity) ?? [])
        .slice(0, MOST_DOUBLES)
        .filter((other) => other.watch.id !== watch.watch.id && isSameThing(watch, other));
      if (others.length > 0) doubles.set(watch, others);
    }
  }
  return doubles;
}
