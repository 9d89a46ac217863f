import { sql } from 'kysely';
import type { Db } from '../engine.ts';
import { fromJson, toJson } from '../rows.ts';
import { ownedBy, ownedByAny, required } from './columns.ts';

const ROWS_AT_ONCE = 500;

/** What this migration reads of an alert as release 0.1.0 stored it. */
interface ReleasedAlert {
  itemId: string;
  level: string;
  quiet: string | null;
  raisedAt: string;
  reopenedAt: string | null;
  note: string;
  handledBy: string | null;
}

export async function reviseAlerts(db: Db): Promise<void> {
  await addColumns(db);
  await createReaders(db);
  await fillReaders(db);
  await convertAlerts(db);
  // Their alerts may have outlived their facts. Matching the watches again finds those.
  await db
    .updateTable('watches')
    .set({ unmatched: sql`'upgraded ' || seq` })
    .where('unmatched', 'is', null)
    .where('seq', 'in', db.selectFrom('alerts').select('watchSeq'))
    .execute();
}

async function addColumns(db: Db): Promise<void> {
  const alerts = db.schema.alterTable('alerts');
  await alerts.addColumn('itemId', 'text', (column) => column.notNull().defaultTo('')).execute();
  for (const flag of ['withdrawn', 'handedOver']) {
    await alerts.addColumn(flag, 'integer', (column) => column.notNull().defaultTo(0)).execute();
  }
  for (const time of ['assignedAt', 'heldUntil']) {
    await alerts.addColumn(time, 'text').execute();
    await db.schema.createIndex(`alerts_by_${time}`).on('alerts').column(time).execute();
  }
  await db.schema.dropIndex('alerts_by_collection').execute();
  await db.schema.createIndex('alerts_by_item').on('alerts').columns(['collection', 'itemId']).execute();
  await db.schema.createIndex('alerts_by_assignee').on('alerts').column('assignee').execute();
}

async function createReaders(db: Db): Promise<void> {
  await db.schema
    .createTable('alert_readers')
    .addColumn('alertId', 'text', ownedBy('alerts.id'))
    .addColumn('deliveryId', 'text', required)
    .addColumn('channelId', 'text', ownedBy('channels.id'))
    .addColumn('userId', 'text', ownedByAny('users.id'))
    .addColumn('state', 'text', required)
    .addColumn('withdrawnAt', 'text')
    .addPrimaryKeyConstraint('alert_readers_key', ['alertId', 'deliveryId'])
    .execute();
  for (const column of ['deliveryId', 'withdrawnAt']) {
    await db.schema.createIndex(`alert_readers_by_${column}`).on('alert_readers').column(column).execute();
  }
}

/** The delivery log says who was told in its last 30 days. */
async function fillReaders(db: Db): Promise<void> {
  const sent = await db
    .selectFrom('deliveries')
    .select(['id as deliveryId', 'channelId', 'userId', 'contents'])
    .where('status', '=', 'sent')
    .execute();
  for (const { contents, ...reader } of sent) {
    const { alertIds = [] } = fromJson<{ alertIds?: string[] }>(contents);
    for (let start = 0; start < alertIds.length; start += ROWS_AT_ONCE) {
      const ids = alertIds.slice(start, start + ROWS_AT_ONCE);
      const existing = await db.selectFrom('alerts').select('id').where('id', 'in', ids).execute();
      const rows = existing.map(({ id }) => ({ ...reader, alertId: id, state: 'told' as const }));
      if (rows.length > 0) await db.insertInto('alert_readers').values(rows).execute();
    }
  }
}

async function convertAlerts(db: Db): Promise<void> {
  for (let after: string | undefined = ''; after !== undefined; ) {
    const rows: { id: string; watchSeq: number | null; data: string }[] = await db
      .selectFrom('alerts')
      .select(['id', 'watchSeq', 'data'])
      .where('id', '>', after)
      .orderBy('id')
      .limit(ROWS_AT_ONCE)
      .execute();
    for (const { id, watchSeq, data } of rows) {
      const alert = fromJson<ReleasedAlert>(data);
      const row = { itemId: alert.itemId, data: toJson(converted(alert, watchSeq)) };
      await db.updateTable('alerts').set(row).where('id', '=', id).execute();
    }
    after = rows.at(-1)?.id;
  }
}

function converted(alert: ReleasedAlert, watchSeq: number | null): object {
  const { level, quiet, raisedAt, reopenedAt, note, handledBy } = alert;
  // Its level was the worst seen, and one that had once ended or eased never counted again.
  const wasRaised = quiet === null || (level !== 'minor' && (quiet === 'minor' || quiet === 'ended'));
  return {
    ...alert,
    worstLevel: level,
    condition: quiet === 'history' ? null : quiet,
    withdrawal: null,
    reopenedAs: reopenedAt && 'worse',
    handedOverBy: null,
    // A note's time and author were not stored. These are the nearest that were.
    log: note ? [{ at: raisedAt, by: handledBy ?? '', text: note }] : [],
    memory: {
      watchSeq,
      raisedLevel: wasRaised ? level : null,
      calmUntil: null,
      isHeld: false,
      retryKeys: [],
    },
  };
}
