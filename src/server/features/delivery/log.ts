import type { Db } from '#server/platform/database/engine.ts';
import { countRows } from '#server/platform/database/rows.ts';
import { DAY, timestamp } from '#server/platform/time.ts';
import type { Delivery } from '#shared/api/delivery.ts';
import type { Page } from '#shared/api/replies.ts';

const KEPT_MS = 30 * DAY;

interface LogQuery {
  channelId?: string;
  userId?: string;
  limit: number;
  offset: number;
}

/** Newest first. */
export async function listDeliveries(db: Db, query: LogQuery): Promise<Page<Delivery>> {
  let deliveries = db.selectFrom('deliveries');
  if (query.channelId) deliveries = deliveries.where('channelId', '=', query.channelId);
  if (query.userId) deliveries = deliveries.where('userId', '=', query.userId);

  const rows = await deliveries
    .innerJoin('channels', 'channels.id', 'channelId')
    .leftJoin('users', 'users.id', 'userId')
    .select(['deliveries.id', 'channelId', 'channels.name as channelName', 'users.email as recipient'])
    .select([
      'topic',
      'status',
      'accepted',
      'attempts',
      'deliveries.createdAt',
      'attemptedAt',
      'dueAt',
      'outcome',
    ])
    .orderBy('deliveries.createdAt', 'desc')
    .orderBy('deliveries.id')
    .limit(query.limit)
    .offset(query.offset)
    .execute();
  const items = rows.map(({ accepted, ...row }) => (accepted ? { ...row, accepted: true as const } : row));
  return { items, total: await countRows(deliveries) };
}

export async function removeOldDeliveries(db: Db): Promise<void> {
  await db
    .deleteFrom('deliveries')
    .where('createdAt', '<', timestamp(-KEPT_MS))
    .where('status', '!=', 'waiting')
    .execute();
}
