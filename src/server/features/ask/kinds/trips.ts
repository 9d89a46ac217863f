import { timestamp } from '#server/platform/time.ts';
import { allWatches } from '../../watchlist/index.ts';
import { counted, tripFact, WATCHLIST_WITHHELD } from '../facts.ts';
import type { Findings } from '../findings.ts';
import { maySeeAlerts } from '../look-ups/alerts.ts';
import type { Asking } from './kind.ts';

const ASKS =
  /\b(who|whos|anyone|anybody|staff|people)\b.*\b(travel\w*|abroad|away|trips?)\b|\b(upcoming|current|planned) (trips|travel)\b/;
const GENERAL = /^(staff|people|travel\w*|abroad|away|trips?|upcoming|planned|business|month|soon)$/;
const SHOWN = 8;

/** Who is away or about to be, the soonest first. Each trip shows its days, so a span is not applied. */
export async function aboutTrips({ platform, reader, question }: Asking): Promise<Findings | null> {
  if (!ASKS.test(question.wording) || !question.terms.every((term) => GENERAL.test(term))) return null;
  if (!maySeeAlerts(reader)) return [WATCHLIST_WITHHELD];

  const today = timestamp().slice(0, 10);
  const trips = (await allWatches(platform.db, 'trips'))
    .filter(({ legs }) => legs.some(({ to }) => to >= today))
    .sort((one, other) => (one.legs[0]?.from ?? '').localeCompare(other.legs[0]?.from ?? ''));
  return counted('trips that are under way or to come', {
    facts: trips.slice(0, SHOWN).map(tripFact),
    total: trips.length,
  });
}
