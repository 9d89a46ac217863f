import { readProductName } from '#server/platform/database/admin-settings.ts';
import type { Db } from '#server/platform/database/engine.ts';
import { exclusively } from '#server/platform/database/engine-of.ts';
import { fromJson, toJson } from '#server/platform/database/rows.ts';
import { RequestFailure, requireSuccess } from '#server/platform/outbound/failures.ts';
import { inBatches } from '#server/platform/pacing.ts';
import type { Platform } from '#server/platform/platform.ts';
import type { SavedArticle } from '#server/platform/portal.ts';
import type { Reader } from '#server/platform/reader.ts';
import { SECOND } from '#server/platform/time.ts';
import type { Alert } from '#shared/api/alerts.ts';
import type { Article } from '#shared/api/articles.ts';
import type { HookKind, Outcome } from '#shared/api/delivery.ts';
import type { Fields } from '#shared/fields.ts';
import {
  ALERTS_LOCK,
  believedBy,
  disbelievedBy,
  findAlerts,
  noteCorrected,
  noteSending,
} from '../alerts/index.ts';
import { WATCHLIST_TLP } from '../watchlist/index.ts';
import { briefFor } from './briefs.ts';
import { credentialsOf, NO_MAIL_SERVER, requireChannel, type StoredChannel, UNREADABLE } from './channels.ts';
import { emailOf } from './formats/email.ts';
import { slackPayload } from './formats/slack.ts';
import { teamsPayload } from './formats/teams.ts';
import { signatureHeaders, webhookPayload } from './formats/webhook.ts';
import { type Audience, alertsPart, articlesPart, type Message, summaryOf, testPart } from './message.ts';
import type { Contents, StoredDelivery } from './outbox.ts';
import { listRecipients, type Recipient } from './preferences.ts';

const HOOK_TIMEOUT_MS = 15 * SECOND;
const HTTP_ACCEPTED = 202;
const NOTHING_LEFT = 'Nothing was left to tell.';

const PAYLOADS: Record<HookKind, (message: Message, delivery: StoredDelivery) => Fields> = {
  slack: slackPayload,
  teams: teamsPayload,
  webhook: webhookPayload,
};

type Receipt = Pick<Outcome, 'accepted'>;

/** A mail server passes a message on later, and tells only the sender's mailbox if it could not. */
const MAIL_RECEIPT: Receipt = { accepted: true };

export interface Sender extends Platform {
  /** Where links lead. Without a public address, it is known only once the server listens. */
  portalUrl(): string;
}

/** Writes the message now, so the ceiling, the account and the texts are those in force. Throws if it is not taken. */
export async function transmit(sender: Sender, delivery: StoredDelivery): Promise<Outcome> {
  const channel = await requireChannel(sender.db, delivery.channelId);
  if (!channel.enabled && delivery.topic !== 'test') return dropped('The channel was paused.');
  const audience = { ceiling: channel.ceiling, portalUrl: sender.portalUrl() };
  if (channel.kind === 'email') return sendMail(sender, delivery, audience);

  const payloadOf = PAYLOADS[channel.kind];
  return tell(sender, delivery, audience, (message) =>
    post(sender, channel, delivery.id, toJson(payloadOf(message, delivery))),
  );
}

async function sendMail(sender: Sender, delivery: StoredDelivery, audience: Audience): Promise<Outcome> {
  const { db, mail } = sender;
  if (!mail) throw new RequestFailure(NO_MAIL_SERVER);
  const [recipient] = delivery.userId ? await listRecipients(db, delivery.userId) : [];
  if (!recipient) return dropped('The account is disabled.');
  const envelope = { id: delivery.id, to: recipient.email };

  const { period } = fromJson<Contents>(delivery.contents);
  if (period) {
    if (!recipient.preferences.brief) return dropped('The Daily Brief was turned off.');
    const { alertIds, ...brief } = await briefFor(sender, recipient, period, audience);
    await db.transaction().execute((trx) => noteSending(trx, delivery, alertIds));
    await mail.send({ ...brief, ...envelope });
    return { status: 'sent', ...MAIL_RECEIPT, outcome: `Up to TLP:${audience.ceiling}` };
  }

  const send = async (message: Message): Promise<Receipt> => {
    await mail.send({ ...emailOf(message, audience.portalUrl), ...envelope });
    return MAIL_RECEIPT;
  };
  return tell(sender, delivery, audience, send, recipient);
}

async function tell(
  { db, config }: Sender,
  delivery: StoredDelivery,
  audience: Audience,
  send: (message: Message) => Promise<Receipt>,
  recipient?: Recipient,
): Promise<Outcome> {
  const { topic, contents } = delivery;
  const { alertIds = [], articleSeqs = [] } = fromJson<Contents>(contents);
  const idsOf = (alerts: Alert[]): string[] => alerts.map(({ id }) => id);
  // Under the lock, an alert is either withdrawn in time to be left out, or known to need a correction.
  const alerts = await exclusively(db, ALERTS_LOCK, async (trx) => {
    const current = await currentAlerts(trx, delivery, alertIds, recipient);
    if (topic !== 'corrections') await noteSending(trx, delivery, idsOf(current));
    return current;
  });

  const news = [
    alertsPart(topic === 'corrections' || topic === 'assignments' ? topic : 'alerts', alerts, audience),
    articlesPart(await currentArticles(db, articleSeqs), audience),
  ];
  const parts = topic === 'test' ? [testPart(audience)] : news.filter(({ count }) => count > 0);
  if (parts.length === 0) return dropped(NOTHING_LEFT);

  const message = { productName: await readProductName(db, config), parts };
  const receipt = await send(message);
  if (topic === 'corrections') await noteCorrected(db, delivery, idsOf(alerts));
  return sent(message, receipt);
}

async function post(sender: Sender, channel: StoredChannel, id: string, body: string): Promise<Receipt> {
  const credentials = credentialsOf(sender, channel);
  if (!credentials) throw new RequestFailure(UNREADABLE);
  const { url, signingSecret } = credentials;
  const headers = {
    'content-type': 'application/json',
    ...(signingSecret && signatureHeaders(signingSecret, id, body)),
  };
  const reply = await sender.outbound.request({
    url,
    method: 'POST',
    headers,
    body,
    timeoutMs: HOOK_TIMEOUT_MS,
  });
  requireSuccess(reply);
  // A Teams workflow answers before it runs, and may then fail to post.
  return channel.kind === 'teams' || reply.status === HTTP_ACCEPTED ? { accepted: true } : {};
}

function sent(message: Message, receipt: Receipt): Outcome {
  const withheld = message.parts.reduce((sum, { count, entries }) => sum + count - entries.length, 0);
  const note = withheld > 0 ? `; details of ${withheld} withheld by the TLP ceiling` : '';
  return { status: 'sent', ...receipt, outcome: `${summaryOf(message)}${note}` };
}

function dropped(outcome: string): Outcome {
  return { status: 'dropped', outcome };
}

const IDS_PER_QUERY = 1000;

/** Those of a delivery's alerts that are still worth its telling, as they are now, most urgent first. */
async function currentAlerts(
  db: Db,
  { topic, channelId, userId }: StoredDelivery,
  ids: string[],
  recipient?: Recipient,
): Promise<Alert[]> {
  const reader: Reader = { ceiling: WATCHLIST_TLP, role: recipient?.role };
  if (topic === 'corrections') {
    const believed = await believedBy(db, { channelId, userId }, ids);
    return (await findAlerts(db, reader, believed)).filter(({ withdrawal }) => withdrawal);
  }
  const standing = (await findAlerts(db, reader, ids)).filter(({ withdrawal }) => !withdrawal);
  if (topic === 'assignments') return standing.filter(({ assignee }) => assignee === recipient?.email);
  if (recipient?.preferences.alerts === 'none') {
    const back = await disbelievedBy(db, { channelId, userId }, standing);
    return standing.filter(({ id }) => back.has(id));
  }
  return standing.filter(({ status }) => topic !== 'digest' || status === 'open');
}

/** Those that are still published, as they are now. */
async function currentArticles(db: Db, seqs: number[]): Promise<SavedArticle[]> {
  const articles: SavedArticle[] = [];
  for await (const batch of inBatches(seqs, IDS_PER_QUERY)) {
    const rows = await db
      .selectFrom('articles')
      .select(['seq', 'collection', 'data'])
      .where('seq', 'in', batch)
      .where('draft', '=', 0)
      .where('deletedAt', 'is', null)
      .orderBy('seq')
      .execute();
    articles.push(...rows.map(({ data, ...row }) => ({ ...row, article: fromJson<Article>(data) })));
  }
  return articles;
}
