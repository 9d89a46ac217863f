import type { Db } from '#server/platform/database/engine.ts';
import { parseDate } from '#server/sources/reading/dates.ts';
import { textAt } from '#shared/articles/field-paths.ts';
import { cut } from '#shared/text.ts';
import { watchName } from '#shared/watch-name.ts';
import { itemLink } from '#shared/web-link.ts';
import type { Document } from '../collections/index.ts';
import { keepItems } from '../feeds/index.ts';
import type { Match } from './matching/match.ts';
import type { MatchedCollection, Matcher } from './matching/matcher.ts';
import { type Finding, raiseAlerts } from './raise.ts';

export interface Arrival {
  collection: MatchedCollection;
  /** A feed item has a `seq`. */
  items: { item: Document; seq?: number }[];
  /** It was there before we looked: history, or a source's first collection. */
  isBacklog: boolean;
}

export interface MatchedItem {
  item: Document;
  seq?: number;
  matches: Match[];
}

/** Those of the items that bear on a watch. */
export function matchItems(
  matcher: Matcher,
  collection: MatchedCollection,
  items: Arrival['items'],
): MatchedItem[] {
  return items
    .map(({ item, seq }) => ({ item, seq, matches: matcher.match(collection, item) }))
    .filter(({ matches }) => matches.length > 0);
}

/** Raises the items' alerts, and exempts the items from retention. */
export async function alertOn(
  trx: Db,
  matched: MatchedItem[],
  { collection, isBacklog }: Omit<Arrival, 'items'>,
): Promise<Finding[]> {
  const findings = matched.flatMap(({ item, matches }) =>
    matches.map(
      ({ watch, quiet, ...match }): Finding => ({
        watchSeq: watch.seq,
        watchId: watch.watch.id,
        watchCollection: watch.collection,
        watchName: watchName(watch),
        collection,
        ...describe(item),
        ...match,
        quiet: isBacklog ? 'history' : (quiet ?? null),
      }),
    ),
  );
  await raiseAlerts(trx, findings);
  const seqs = matched.flatMap(({ seq }) => seq ?? []);
  await keepItems(trx, seqs);
  return findings;
}

function describe(item: Document): Pick<Finding, 'itemId' | 'title' | 'source' | 'link' | 'date'> {
  return {
    itemId: item.id,
    title: cut(textAt(item, 'victim') || textAt(item, 'title'), 500),
    source: cut(textAt(item, 'source'), 200),
    link: itemLink(item),
    date: parseDate(textAt(item, 'event_date') || textAt(item, 'date')),
  };
}
