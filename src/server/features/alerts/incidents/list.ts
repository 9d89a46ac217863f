import { sql } from 'kysely';
import { countRows, type Db, pluck } from '#server/platform/db.ts';
import type { Reader } from '#server/platform/reader.ts';
import type { Incident, IncidentFilters } from '#shared/api/incidents.ts';
import type { Page } from '#shared/api/replies.ts';
import { SEVERITY_LEVELS } from '#shared/feeds/events.ts';
import { filtered } from '../list.ts';
import { readableAlerts } from '../readable.ts';
import { LEVEL_WEIGHT, STAGE_WEIGHT, STANDINGS } from './columns.ts';
import { findIncidents } from './find.ts';

const STANDING = sql<number>`max(standing)`;
const GRAVITY = sql<number>`max(gravity)`;
/** As `levelOf` has it. */
const LEVEL = sql<number>`max(gravity / ${sql.lit(STAGE_WEIGHT)} * 10 + gravity / ${sql.lit(LEVEL_WEIGHT)} % 10) % 10`;

type Query = IncidentFilters & { limit: number; offset: number };

export async function listIncidents(db: Db, reader: Reader, query: Query): Promise<Page<Incident>> {
  const { items, total } = await pageOfIncidentIds(db, reader, query);
  return { items: await findIncidents(db, reader, items), total };
}

/** Those that count first, then the open ones, then danger to people, then level, then the latest. */
export async function pageOfIncidentIds(
  db: Db,
  reader: Reader,
  { limit, offset, ...filters }: Query,
): Promise<Page<string>> {
  const { status, quiet, withdrawn, countedOrAssigned, unacknowledged, level, handedOver, ...ofAlerts } =
    filters;
  const standings = standingsOf(filters);
  if (standings.length === 0) return { items: [], total: 0 };
  const alerts = readableAlerts(db, reader);
  const ids = alerts.select('incidentId');
  let incidents = ids.groupBy('incidentId').having(STANDING, 'in', standings);

  // So that the open ones are found without reading the closed ones, which only grow.
  incidents = incidents.where('incidentId', 'in', ids.where('standing', 'in', standings));
  const given = Object.entries({ ...ofAlerts, ...(handedOver === 'true' && { handedOver }) });
  if (given.length > 0) {
    const passing = filtered(db, reader, Object.fromEntries(given.map(([name, value]) => [name, [value]])));
    incidents = incidents.where('incidentId', 'in', passing.select('incidentId'));
  }
  if (handedOver === 'false')
    incidents = incidents.where('incidentId', 'not in', ids.where('handedOver', '=', 1));
  if (countedOrAssigned) {
    const counted = ids.where('standing', 'in', standingsOf({ ...filters, quiet: 'false' }).concat(-1));
    incidents = incidents.where('incidentId', 'in', counted.union(ids.where('assignee', '>', '')));
  }
  if (unacknowledged) incidents = incidents.where('incidentId', 'in', ids.where('unacknowledgedAt', '>', ''));
  if (level) incidents = incidents.having(LEVEL, '=', SEVERITY_LEVELS.indexOf(level));

  const page = incidents
    .orderBy(STANDING, 'desc')
    .orderBy(GRAVITY, 'desc')
    .orderBy(sql`max(date)`, 'desc')
    .orderBy('incidentId')
    .limit(limit)
    .offset(offset);
  return {
    items: limit === 0 ? [] : await pluck(page),
    total: await countRows(db.selectFrom(incidents.as('incidents'))),
  };
}

/** The values of `standing` that the filters let through. */
function standingsOf(filters: IncidentFilters): number[] {
  const isDefault = !filters.status && !filters.withdrawn;
  const {
    status = 'all',
    quiet,
    withdrawn,
  } = isDefault ? { ...filters, status: 'open', withdrawn: 'false' } : filters;
  return STANDINGS.flatMap(({ stage, ...standing }, value) => {
    const passes =
      (status === 'all' || status === standing.status) &&
      (!quiet || quiet === String(stage !== 'counted')) &&
      (!withdrawn || withdrawn === String(stage === 'withdrawn'));
    return passes ? value : [];
  });
}
