import { sql } from 'kysely';
import type { Db } from '../engine.ts';
import { fromJson, toJson } from '../rows.ts';
import { key, required } from './columns.ts';

const ROWS_AT_ONCE = 500;

/** What this migration reads of an alert. */
interface EarlierAlert {
  status: string;
  handledBy: string | null;
  raisedAt: string;
  reopenedAt: string | null;
  log: { at: string; by: string }[];
}

export async function createIncidents(db: Db): Promise<void> {
  const alerts = db.schema.alterTable('alerts');
  for (const id of ['subjectId', 'incidentId'])
    await alerts.addColumn(id, 'text', (column) => column.notNull().defaultTo('')).execute();
  for (const number of ['standing', 'gravity'])
    await alerts.addColumn(number, 'integer', (column) => column.notNull().defaultTo(0)).execute();
  for (const time of ['unacknowledgedAt', 'handledAt']) await alerts.addColumn(time, 'text').execute();

  // Each alert is an incident by itself, in its order of urgency, until a pass has gathered them.
  await sql`update alerts set "subjectId" = id, "incidentId" = coalesce("partOf", id), gravity = urgency % 100,
    standing = 3 * (2 - quiet - withdrawn) + case status when 'open' then 2 when 'confirmed' then 1 else 0 end`.execute(
    db,
  );
  await addAcknowledgements(db);

  const index = (name: string, columns: string[]): Promise<void> =>
    db.schema.createIndex(`alerts_by_${name}`).on('alerts').columns(columns).execute();
  // Listing and counting incidents reads only these two.
  await index('incident', ['incidentId', 'standing', 'gravity', 'date', 'collection']);
  await index('standing', ['standing', 'incidentId', 'collection']);
  await index('subject', ['subjectId']);
  for (const time of ['unacknowledgedAt', 'handledAt']) await index(time, [time]);

  await db.schema
    .createTable('incident_events')
    .addColumn('subjectId', 'text', key)
    .addColumn('incidentId', 'text', required)
    .addColumn('time', 'text', required)
    .addColumn('category', 'text', required)
    .addColumn('latitude', 'double precision')
    .addColumn('longitude', 'double precision')
    .addColumn('magnitude', 'double precision')
    .execute();
  await db.schema.createIndex('incident_events_by_time').on('incident_events').column('time').execute();
}

async function addAcknowledgements(db: Db): Promise<void> {
  for (let after: string | undefined = ''; after !== undefined; ) {
    const rows: { id: string; data: string }[] = await db
      .selectFrom('alerts')
      .select(['id', 'data'])
      .where('id', '>', after)
      .orderBy('id')
      .limit(ROWS_AT_ONCE)
      .execute();
    for (const { id, data } of rows) {
      const alert = fromJson<EarlierAlert>(data);
      const acknowledged = acknowledgementOf(alert);
      await db
        .updateTable('alerts')
        .set({ data: toJson({ ...alert, acknowledged }) })
        .where('id', '=', id)
        .execute();
    }
    after = rows.at(-1)?.id;
  }
}

/** Only notes had a time. Without one, an open alert that was raised again may have been handled before that. */
function acknowledgementOf({ status, handledBy, raisedAt, reopenedAt, log }: EarlierAlert): object | null {
  const since = reopenedAt ?? raisedAt;
  const note = log.find(({ at, by }) => by && at >= since);
  if (note) return { by: note.by, at: note.at };
  return handledBy && (status !== 'open' || !reopenedAt) ? { by: handledBy, at: since } : null;
}
