import type { Platform } from '#server/platform/platform.ts';
import type { Reader } from '#server/platform/reader.ts';
import type { Alert, AlertStatus } from '#shared/api/alerts.ts';
import type { Page } from '#shared/api/replies.ts';
import { isAtLeast, SEVERITY_LEVELS, type SeverityLevel } from '#shared/feeds/events.ts';
import { listAlerts } from '../../alerts/index.ts';
import { bounded, type Paging } from './paging.ts';

export interface AlertQuery extends Paging {
  watchCollection?: Alert['watchCollection'];
  text?: string;
  status?: AlertStatus;
  quiet?: boolean;
  /** Withdrawn alerts are no longer true, so they come only when asked for, and then alone. */
  withdrawn?: boolean;
  minLevel?: SeverityLevel;
  /** ISO 8601: raised at this time or later. */
  from?: string;
  /** ISO 8601: raised before this time. */
  to?: string;
}

/** Most urgent first. Empty unless `maySeeWatchlist`, so check that before saying that there are none. */
export async function findAlerts(
  { db }: Platform,
  reader: Reader,
  { watchCollection, text, status, quiet, withdrawn = false, minLevel, from, to, ...paging }: AlertQuery,
): Promise<Page<Alert>> {
  const filters = {
    watchCollection: listOf(watchCollection),
    q: listOf(text),
    status: listOf(status),
    quiet: listOf(quiet?.toString()),
    withdrawn: [String(withdrawn)],
    level: minLevel && SEVERITY_LEVELS.filter((level) => isAtLeast(level, minLevel)),
    since: listOf(from),
    before: listOf(to),
  };
  return listAlerts(db, reader, { filters, ...bounded(paging) });
}

function listOf(value?: string): string[] | undefined {
  return value ? [value] : undefined;
}
