import { RequestFailure } from '#server/platform/outbound/failures.ts';
import { ShuttingDown } from '#server/platform/outbound/outbound.ts';
import { repeatInSlices } from '#server/platform/pacing.ts';
import type { Platform } from '#server/platform/platform.ts';
import { Refusal } from '#server/platform/refusal.ts';
import type { KeyedJob } from '#server/platform/scheduler.ts';
import { MINUTE, SECOND, timestamp } from '#server/platform/time.ts';
import type { Outcome } from '#shared/api/delivery.ts';
import { noteNotSent, noteSent } from '../alerts/index.ts';
import { requireChannel } from './channels.ts';
import {
  channelsWithDueDeliveries,
  claim,
  enqueue,
  findNextDue,
  type Settlement,
  type StoredDelivery,
  settle,
} from './outbox.ts';
import { transmit } from './transmit.ts';

/** The pause after each failed attempt. Together they last about a day. */
const RETRY_MINUTES = [0.5, 2, 10, 30, 120, 480, 780];

/** Each channel has its own loop, so a slow one holds up no other. */
export function sendingJob(platform: Platform): KeyedJob {
  return {
    name: 'send deliveries',
    everyMs: SECOND,
    dueKeys: () => channelsWithDueDeliveries(platform.db),
    run: (channelId, stopping) => repeatInSlices(() => sendNext(platform, channelId), stopping),
  };
}

/** Answers whether to go on. After a failure the channel rests until the job next looks. */
async function sendNext(platform: Platform, channelId: string): Promise<boolean> {
  const due = await findNextDue(platform.db, channelId);
  if (!due) return false;
  const claimed = await claim(platform.db, due);
  return !claimed || !hasFailed(await attempt(platform, claimed));
}

function hasFailed({ status }: Settlement): boolean {
  return status === 'waiting' || status === 'failed';
}

/** A test is sent at once and never retried, since someone is waiting for the result. An email goes to that user. */
export async function sendTest(platform: Platform, channelId: string, userId: string): Promise<Outcome> {
  const { db } = platform;
  const { kind } = await requireChannel(db, channelId);
  const test = { channelId, topic: 'test', contents: {}, ...(kind === 'email' && { userId }) } as const;
  const claimed = await db.transaction().execute(async (trx) => claim(trx, await enqueue(trx, test)));
  if (!claimed) throw new Refusal('conflict', 'The test is already being sent.');
  const { status, accepted, outcome } = await attempt(platform, claimed);
  return { status, accepted, outcome };
}

async function attempt(platform: Platform, delivery: StoredDelivery): Promise<Settlement> {
  const settlement = await transmit(platform, delivery).then(
    (outcome) => ({ ...outcome, dueAt: null }),
    (error: unknown) => afterFailure(platform, delivery, error),
  );
  await platform.db.transaction().execute(async (trx) => {
    await settle(trx, delivery, settlement);
    // A dropped delivery counts as sent: an earlier attempt that was cut off may have arrived.
    await (hasFailed(settlement) ? noteNotSent : noteSent)(trx, delivery.id);
  });
  return settlement;
}

function afterFailure(
  { log }: Platform,
  { id, topic, attempts }: StoredDelivery,
  error: unknown,
): Settlement {
  if (error instanceof ShuttingDown && topic !== 'test') {
    return { status: 'waiting', outcome: error.message, dueAt: timestamp() };
  }
  const isExplained = error instanceof RequestFailure;
  const outcome = isExplained ? error.message : "It could not be sent. The cause is in the server's log.";
  log[isExplained ? 'warn' : 'error']({ err: error, delivery: id }, 'A delivery failed');

  const isFinal = topic === 'test' || (isExplained && error.isPermanent);
  const minutes = isFinal ? undefined : RETRY_MINUTES[attempts - 1];
  if (minutes === undefined) return { status: 'failed', outcome, dueAt: null };
  const pauseMs = Math.max(minutes * MINUTE, isExplained ? error.waitMs : 0);
  return { status: 'waiting', outcome, dueAt: timestamp(pauseMs) };
}
