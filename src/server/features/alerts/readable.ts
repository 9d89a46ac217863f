import type { Expression } from 'kysely';
import type { Db, Rows } from '#server/platform/db.ts';
import { type Reader, THE_PORTAL } from '#server/platform/reader.ts';
import { INTAKE } from '#shared/reports.ts';
import { readableItems } from '../feeds/index.ts';
import { maySeeWatchlist } from '../watchlist/index.ts';

/* The only place that reads the table of alerts, so that a rule on who may see them is written once. */

/** An alert names its watch, so it is as confidential as the watchlist. Only admins see the alerts about sources. */
export function readableAlerts(db: Db, reader: Reader): Rows<'alerts'> {
  const alerts = db.selectFrom('alerts');
  if (!maySeeWatchlist(reader)) return alerts.where(({ lit }) => lit(false));
  return reader.role === 'admin' ? alerts : alerts.where('alerts.collection', '!=', 'sources');
}

/** As the inbox lists and counts them: one for each watch and story. */
export function inboxAlerts(db: Db, reader: Reader): Rows<'alerts'> {
  return readableAlerts(db, reader).where('alerts.partOf', 'is', null);
}

/** The partners' reports that must not expire, since an alert leads to them. */
export function reportsAlertedOn(db: Db): Expression<string> {
  return readableAlerts(db, THE_PORTAL).select('itemId').where('alerts.collection', '=', INTAKE).$asScalar();
}

/** For the portal's own work. */
export function alertsOnItems(db: Db, seqs: number[]): Rows<'alerts'> {
  const items = readableItems(db, THE_PORTAL).where('seq', 'in', seqs);
  return readableAlerts(db, THE_PORTAL).where(({ eb, refTuple }) =>
    eb(
      refTuple('collection', 'itemId'),
      'in',
      items.select(['collection', 'id']).$asTuple('collection', 'id'),
    ),
  );
}
