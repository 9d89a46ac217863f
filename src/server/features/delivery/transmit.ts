import { readProductName } from '#server/platform/database/admin-settings.ts';
import { countRows, type Db, exclusively, fromJson, toJson } from '#server/platform/db.ts';
import { RequestFailure, requireSuccess } from '#server/platform/outbound/failures.ts';
import { inBatches } from '#server/platform/pacing.ts';
import type { Platform } from '#server/platform/platform.ts';
import type { SavedArticle } from '#server/platform/portal.ts';
import { type Reader, signedInReader, withoutCeiling } from '#server/platform/reader.ts';
import { SECOND } from '#server/platform/time.ts';
import type { Alert } from '#shared/api/alerts.ts';
import type { HookKind, Outcome } from '#shared/api/delivery.ts';
import type { Page } from '#shared/api/replies.ts';
import { listAddress } from '#shared/articles/addresses.ts';
import { ARTICLE_KINDS } from '#shared/articles/kinds.ts';
import type { Fields } from '#shared/fields.ts';
import { lowerOf } from '#shared/tlp.ts';
import { ALERTS_LOCK, noteCorrected, noteSending } from '../alerts/index.ts';
import { articlesIn, listNotices, readableArticles } from '../articles/index.ts';
import { briefMail } from '../briefs/index.ts';
import { sharingNews } from '../exchange/index.ts';
import { maySeeWatchlist } from '../watchlist/index.ts';
import { currentAlerts } from './alerts/current.ts';
import { toldIncidents } from './alerts/incidents.ts';
import { ceilingOfAddress, disabledAddresses } from './alerts/routing.ts';
import { alertsPart } from './alerts/wording.ts';
import { sendIssue } from './brief-issues.ts';
import { credentialsOf, NO_MAIL_SERVER, requireChannel, type StoredChannel, UNREADABLE } from './channels.ts';
import { emailOf } from './formats/email.ts';
import { slackPayload } from './formats/slack.ts';
import { teamsPayload } from './formats/teams.ts';
import { signatureHeaders, webhookPayload } from './formats/webhook.ts';
import {
  articlesPart,
  indicatorsPart,
  type Message,
  noticesPart,
  summaryOf,
  testPart,
  withheldIn,
} from './message.ts';
import type { Contents, StoredDelivery } from './outbox.ts';
import { listRecipients, type Recipient } from './preferences.ts';

const HOOK_TIMEOUT_MS = 15 * SECOND;
const HTTP_ACCEPTED = 202;
/** Articles can be long, and each is parsed whole. */
const ARTICLES_AT_ONCE = 50;

const PAYLOADS: Record<HookKind, (message: Message, delivery: StoredDelivery) => Fields> = {
  slack: slackPayload,
  teams: teamsPayload,
  webhook: webhookPayload,
};

type Receipt = Pick<Outcome, 'accepted'>;

/** A mail server only accepts a message. If delivery fails later, the bounce goes to the sender's mailbox. */
const MAIL_RECEIPT: Receipt = { accepted: true };

/** Composes the message as it is sent, so that today's ceiling, account and texts apply. Throws if it is refused. */
export async function transmit(platform: Platform, delivery: StoredDelivery): Promise<Outcome> {
  const channel = await requireChannel(platform.db, delivery.channelId);
  if (!channel.enabled && delivery.topic !== 'test') return dropped('The channel was paused.');
  const reader: Reader = { ceiling: channel.ceiling, publishedOnly: true };
  if (channel.kind === 'email') return sendMail(platform, reader, delivery);

  const payloadOf = PAYLOADS[channel.kind];
  return tell(platform, reader, delivery, (message) =>
    post(platform, channel, delivery.id, toJson(payloadOf(message, delivery))),
  );
}

async function sendMail(platform: Platform, channel: Reader, delivery: StoredDelivery): Promise<Outcome> {
  const { db, mail } = platform;
  if (!mail) throw new RequestFailure(NO_MAIL_SERVER);
  const { issue } = fromJson<Contents>(delivery.contents);
  if (issue) return sendIssue({ ...platform, mail }, channel, delivery, issue);
  if (delivery.address) {
    const { id, address: to } = delivery;
    if ((await disabledAddresses(db)).includes(to)) return dropped('The account is disabled.');
    const ceiling = lowerOf(channel.ceiling, await ceilingOfAddress(db, to));
    return tell(platform, { ...channel, ceiling }, delivery, async (message) => {
      await mail.send({ ...emailOf(message, platform.portalUrl(), true), id, to });
      return MAIL_RECEIPT;
    });
  }
  const [recipient] = delivery.userId ? await listRecipients(db, delivery.userId) : [];
  if (!recipient) return dropped('The account is disabled.');
  const { id, role, email, preferences } = recipient;
  const inPortal = await signedInReader(db, recipient);
  const reader: Reader = {
    ...channel,
    id,
    role,
    inPortal,
    ceiling: lowerOf(channel.ceiling, inPortal.ceiling),
  };
  const envelope = { id: delivery.id, to: email };

  const { period } = fromJson<Contents>(delivery.contents);
  if (period) {
    if (!preferences.brief || role === 'reader') return dropped('The Daily Brief was turned off.');
    const { alertIds, ...brief } = await briefMail(platform, reader, {
      ...period,
      timeZone: preferences.timeZone,
    });
    await db.transaction().execute((trx) => noteSending(trx, delivery, alertIds));
    await mail.send({ ...brief, ...envelope });
    return { status: 'sent', ...MAIL_RECEIPT, outcome: `Up to TLP:${reader.ceiling}` };
  }

  const send = async (message: Message): Promise<Receipt> => {
    await mail.send({ ...emailOf(message, platform.portalUrl()), ...envelope });
    return MAIL_RECEIPT;
  };
  return tell(platform, reader, delivery, send, recipient);
}

async function tell(
  { db, config, portalUrl }: Platform,
  reader: Reader,
  delivery: StoredDelivery,
  send: (message: Message) => Promise<Receipt>,
  recipient?: Recipient,
): Promise<Outcome> {
  const { topic, contents } = delivery;
  const { alertIds = [], articleSeqs = [], noticeIds = [], additions = {} } = fromJson<Contents>(contents);
  const idsOf = (alerts: Alert[]): string[] => alerts.map(({ id }) => id);
  // Under the lock, an alert is either withdrawn in time to be left out, or known to need a correction.
  const alerts = await exclusively(db, ALERTS_LOCK, async (trx) => {
    const current = await currentAlerts(trx, withoutCeiling(reader), delivery, alertIds, recipient);
    if (topic !== 'corrections') await noteSending(trx, delivery, idsOf(current));
    return current;
  });

  const incidents = await toldIncidents(db, alerts, delivery.address ?? recipient?.email);
  const notices = reader.inPortal && noticeIds.length > 0 ? await listNotices(db, reader.inPortal) : [];
  const news = [
    alertsPart(topic, { alerts, incidents, inFull: maySeeWatchlist(reader) }, portalUrl()),
    articlesPart(
      await currentArticles(db, reader, articleSeqs),
      portalUrl(),
      await listFor(db, reader, articleSeqs),
    ),
    indicatorsPart(await sharingNews(db, reader, additions), portalUrl()),
    noticesPart(
      notices.filter(({ id }) => noticeIds.includes(id)),
      portalUrl(),
    ),
  ];
  const parts = topic === 'test' ? [testPart(portalUrl())] : news.filter(({ count }) => count > 0);
  if (parts.length === 0) return dropped('Nothing was left to tell.');

  const message = { productName: await readProductName(db, config), parts };
  const receipt = await send(message);
  if (topic === 'corrections') await noteCorrected(db, delivery, idsOf(alerts));
  return sent(topic, message, receipt);
}

async function post(platform: Platform, channel: StoredChannel, id: string, body: string): Promise<Receipt> {
  const credentials = credentialsOf(platform, channel);
  if (!credentials) throw new RequestFailure(UNREADABLE);
  const { url, signingSecret } = credentials;
  const headers = {
    'content-type': 'application/json',
    ...(signingSecret && (await signatureHeaders(signingSecret, id, body))),
  };
  const reply = await platform.outbound.request({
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

function sent(topic: StoredDelivery['topic'], message: Message, receipt: Receipt): Outcome {
  const withheld = message.parts.reduce((sum, part) => sum + withheldIn(part), 0);
  // An escalation's summary counts incidents, not their alerts.
  const what = topic === 'escalations' ? 'details' : `details of ${withheld}`;
  const note = withheld > 0 ? `; ${what} withheld by the TLP ceiling` : '';
  return { status: 'sent', ...receipt, outcome: `${summaryOf(message)}${note}` };
}

function dropped(outcome: string): Outcome {
  return { status: 'dropped', outcome };
}

/** The articles that are still published, as they are now. The total includes those above the ceiling. */
async function currentArticles(db: Db, reader: Reader, seqs: number[]): Promise<Page<SavedArticle>> {
  const page: Page<SavedArticle> = { items: [], total: 0 };
  const inOrder = [...new Set(seqs)].sort((one, other) => one - other);
  for await (const batch of inBatches(inOrder, ARTICLES_AT_ONCE)) {
    const readable = readableArticles(db, reader).where('seq', 'in', batch);
    page.items.push(...(await articlesIn(readable.orderBy('seq'))));
    page.total += await countRows(readableArticles(db, withoutCeiling(reader)).where('seq', 'in', batch));
  }
  return page;
}

/** For the reader role: the list that holds the latest of the articles, unless that is restricted. */
async function listFor(db: Db, { role, inPortal }: Reader, seqs: number[]): Promise<string | undefined> {
  if (role !== 'reader' || !inPortal || seqs.length === 0) return undefined;
  const articles = readableArticles(db, { ...inPortal, person: undefined }).where(
    'seq',
    'in',
    seqs.slice(-ARTICLES_AT_ONCE),
  );
  const latest = await articles
    .select(['collection', 'subSection'])
    .orderBy('seq', 'desc')
    .limit(1)
    .executeTakeFirst();
  return latest ? listAddress(ARTICLE_KINDS[latest.collection], latest.subSection) : '/';
}
