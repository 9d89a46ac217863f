import type { Db, Rows } from '#server/platform/db.ts';
import type { Reader } from '#server/platform/reader.ts';
import { maySeeWatchlist } from '../../watchlist/index.ts';
import { readableAlerts } from '../readable.ts';

/** What we have not patched is as confidential as what we run. */
export function readableFlaws(db: Db, reader: Reader): Rows<'alert_flaws'> {
  const flaws = db.selectFrom('alert_flaws');
  return maySeeWatchlist(reader) ? flaws : flaws.where(({ lit }) => lit(false));
}

/** The matches that still hold between our products and the catalogue. Their `itemId` is the CVE. */
export function catalogueAlerts(db: Db, reader: Reader): Rows<'alerts'> {
  return readableAlerts(db, reader)
    .where('alerts.collection', '=', 'kev')
    .where('alerts.watchCollection', '=', 'products')
    .where('alerts.withdrawn', '=', 0);
}
