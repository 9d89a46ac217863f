import type { Selectable } from 'kysely';
import type { Db, Tables } from '#server/platform/db.ts';
import { changesRows, countRows, fromJson, pluck, toJson } from '#server/platform/db.ts';
import type { Range } from '#server/platform/documents/pages.ts';
import { randomId } from '#server/platform/ids.ts';
import { repeatInSlices } from '#server/platform/pacing.ts';
import { DAY, MINUTE, timestamp } from '#server/platform/time.ts';
import type { Delivery, Outcome, Topic } from '#shared/api/delivery.ts';
import type { Page } from '#shared/api/replies.ts';
import type { Additions } from '../exchange/index.ts';
import { EMAIL } from './channels.ts';

/** Held by whoever decides what goes into the outbox. */
export const OUTBOX_LOCK = 'outbox';

/** Far longer than an attempt takes. If its process dies, another takes the delivery over after this. */
const LEASE_MS = 5 * MINUTE;
const KEPT_MS = 30 * DAY;
const REMOVED_AT_ONCE = 500;

export type StoredDelivery = Selectable<Tables['deliveries']>;

export interface Contents {
  alertIds?: string[];
  articleSeqs?: number[];
  noticeIds?: string[];
  additions?: Additions;
  /** The number of an issue of the brief. */
  issue?: number;
  period?: { from: string; to: string };
}

interface NewDelivery {
  id?: string;
  channelId: string;
  userId?: string | null;
  /** For an email to someone who has no account. */
  address?: string;
  topic: Topic;
  contents: Contents;
  dueAt?: string;
}

export function enqueue(trx: Db, { contents, ...delivery }: NewDelivery): Promise<StoredDelivery> {
  const now = timestamp();
  const start = {
    id: randomId(),
    status: 'waiting',
    accepted: 0,
    attempts: 0,
    createdAt: now,
    outcome: '',
  } as const;
  return trx
    .insertInto('deliveries')
    .values({ ...start, dueAt: now, ...delivery, contents: toJson(contents) })
    .returningAll()
    .executeTakeFirstOrThrow();
}

/** Adds to the user's next daily summary, or starts one if the last has had its first attempt. */
export async function addToDigest(trx: Db, userId: string, added: Contents, dueAt: string): Promise<void> {
  // It is deleted and queued anew, so that a sender can't claim the old contents meanwhile.
  const earlier = await trx
    .deleteFrom('deliveries')
    .where((row) => row.and({ userId, topic: 'digest', attempts: 0 }))
    .returning(['contents', 'dueAt'])
    .executeTakeFirst();
  const all = [fromJson<Contents>(earlier?.contents ?? '{}'), added];
  const contents = {
    alertIds: [...new Set(all.flatMap(({ alertIds = [] }) => alertIds))],
    articleSeqs: all.flatMap(({ articleSeqs = [] }) => articleSeqs),
  };
  await enqueue(trx, { channelId: EMAIL, userId, topic: 'digest', contents, dueAt: earlier?.dueAt ?? dueAt });
}

export async function rescheduleDigest(trx: Db, userId: string, dueAt: string): Promise<void> {
  await trx
    .updateTable('deliveries')
    .set({ dueAt })
    .where((row) => row.and({ userId, topic: 'digest', attempts: 0 }))
    .execute();
}

export function channelsWithDueDeliveries(db: Db): Promise<string[]> {
  const due = db.selectFrom('deliveries').where('dueAt', '<=', timestamp());
  return pluck(due.select('channelId').distinct());
}

/** These go ahead of whatever else is due, so that a long mailing never delays an alarm. */
const URGENT: Topic[] = ['escalations', 'alerts', 'assignments'];

export function findNextDue(db: Db, channelId: string): Promise<StoredDelivery | undefined> {
  return db
    .selectFrom('deliveries')
    .selectAll()
    .where('dueAt', '<=', timestamp())
    .where('channelId', '=', channelId)
    .orderBy((row) => row('topic', 'in', URGENT), 'desc')
    .orderBy('dueAt')
    .limit(1)
    .executeTakeFirst();
}

/** Among replicas that saw the same row, one gets it. */
export function claim(db: Db, { id, attempts }: StoredDelivery): Promise<StoredDelivery | undefined> {
  return db
    .updateTable('deliveries')
    .set({ attempts: attempts + 1, attemptedAt: timestamp(), dueAt: timestamp(LEASE_MS) })
    .where((row) => row.and({ id, attempts, status: 'waiting' }))
    .returningAll()
    .executeTakeFirst();
}

export interface Settlement extends Outcome {
  dueAt: string | null;
}

/** Does nothing if the lease ran out and another attempt has begun. */
export async function settle(db: Db, { id, attempts }: StoredDelivery, result: Settlement): Promise<void> {
  await db
    .updateTable('deliveries')
    .set({ ...result, accepted: result.accepted ? 1 : 0 })
    .where((row) => row.and({ id, attempts }))
    .execute();
}

type LogQuery = Range & { channelId?: string; userId?: string };

/** Newest first. */
export async function listDeliveries(db: Db, query: LogQuery): Promise<Page<Delivery>> {
  let deliveries = db.selectFrom('deliveries');
  if (query.channelId) deliveries = deliveries.where('channelId', '=', query.channelId);
  if (query.userId) deliveries = deliveries.where('userId', '=', query.userId);

  const rows = await deliveries
    .innerJoin('channels', 'channels.id', 'channelId')
    .leftJoin('users', 'users.id', 'userId')
    .select(['deliveries.id', 'channelId', 'channels.name as channelName'])
    .select(({ fn }) => fn.coalesce('users.email', 'address').as('recipient'))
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

export function removeOldDeliveries(db: Db, stopping: AbortSignal): Promise<void> {
  const old = db
    .selectFrom('deliveries')
    .select('id')
    .where('createdAt', '<', timestamp(-KEPT_MS))
    .where('status', '!=', 'waiting')
    .limit(REMOVED_AT_ONCE);
  return repeatInSlices(() => changesRows(db.deleteFrom('deliveries').where('id', 'in', old)), stopping);
}
