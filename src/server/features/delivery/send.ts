import { RequestFailure } from '#server/platform/outbound/failures.ts';
import { ShuttingDown } from '#server/platform/outbound/outbound.ts';
import { Refusal } from '#server/platform/refusal.ts';
import { MINUTE, timestamp } from '#server/platform/time.ts';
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
import { type Sender, transmit } from './transmit.ts';

/** The pause after each failed attempt. Together they last about a day. */
const RETRY_MINUTES = [0.5, 2, 10, 30, 120, 480, 780];
const DELIVERIES_PER_TURN = 20;

/** Channels go side by side, and each one's turn is short, so a slow one holds up neither the others nor a shutdown. */
export async function sendDueDeliveries(sender: Sender): Promise<void> {
  const channelIds = await channelsWithDueDeliveries(sender.db);
  await Promise.all(channelIds.map((channelId) => takeTurn(sender, channelId)));
}

async function takeTurn(sender: Sender, channelId: string): Promise<void> {
  for (let count = 0; count < DELIVERIES_PER_TURN; count++) {
    const due = await findNextDue(sender.db, channelId);
    if (!due) return;
    const claimed = await claim(sender.db, due);
    if (!claimed) continue;
    const { status } = await attempt(sender, claimed);
    if (status === 'waiting' || status === 'failed') return;
  }
}

/** Is sent at once and never retried, since someone is waiting for the result. An email goes to that user. */
export async function sendTest(sender: Sender, channelId: string, userId: string): Promise<Outcome> {
  const { db } = sender;
  const { kind } = await requireChannel(db, channelId);
  const test = { channelId, topic: 'test', contents: {}, ...(kind === 'email' && { userId }) } as const;
  const claimed = await db.transaction().execute(async (trx) => claim(trx, await enqueue(trx, test)));
  if (!claimed) throw new Refusal('conflict', 'The test is already being sent.');
  const { status, accepted, outcome } = await attempt(sender, claimed);
  return { status, accepted, outcome };
}

async function attempt(sender: Sender, delivery: StoredDelivery): Promise<Settlement> {
  const settlement = await transmit(sender, delivery).then(
    (outcome) => ({ ...outcome, dueAt: null }),
    (error: unknown) => afterFailure(sender, delivery, error),
  );
  await sender.db.transaction().execute(async (trx) => {
    await settle(trx, delivery, settlement);
    // A dropped one has readers only if an earlier attempt was cut off, and that may have arrived.
    const hasFailed = settlement.status === 'waiting' || settlement.status === 'failed';
    await (hasFailed ? noteNotSent : noteSent)(trx, delivery.id);
  });
  return settlement;
}

function afterFailure({ log }: Sender, { id, topic, attempts }: StoredDelivery, error: unknown): Settlement {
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
