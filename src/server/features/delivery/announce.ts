import type { Db } from '#server/platform/database/engine.ts';
import { exclusively } from '#server/platform/database/engine-of.ts';
import { inBatches, inSlices } from '#server/platform/pacing.ts';
import type { Platform } from '#server/platform/platform.ts';
import type { SavedArticle } from '#server/platform/portal.ts';
import { THE_PORTAL } from '#server/platform/reader.ts';
import { DAY, MINUTE, SECOND, timestamp } from '#server/platform/time.ts';
import type { Topic } from '#shared/api/delivery.ts';
import {
  disbelievedBy,
  takeAssigned,
  takeCorrections,
  takeUnannounced,
  waitingSpan,
  withdrawalSpan,
} from '../alerts/index.ts';
import { articlesIn, readableArticles, readableWithTrash } from '../articles/index.ts';
import { EMAIL, listChannels } from './channels.ts';
import { addToDigest, type Contents, enqueue, OUTBOX_LOCK } from './outbox.ts';
import { mailRecipients, nextTime, type Recipient } from './preferences.ts';

const CALM_MS = 5 * SECOND;
const LONGEST_BURST_MS = MINUTE;
const ARTICLES_AT_ONCE = 50;

/** Queues new alerts, corrections, assignments and articles. A burst of one kind is one message for each reader. */
export async function queueAnnouncements(platform: Platform, stopping?: AbortSignal): Promise<void> {
  const { db } = platform;
  const kinds = [
    [await withdrawalSpan(db), queueCorrections],
    [await waitingSpan(db, 'unannouncedAt'), queueAlerts],
    [await waitingSpan(db, 'assignedAt'), queueAssignments],
    [await publicationSpan(db), queueArticles],
  ] as const;
  for await (const [burst, queue] of inSlices(kinds, stopping)) {
    if (isOver(burst)) await exclusively(db, OUTBOX_LOCK, (trx) => queue(trx, platform));
  }
}

function isOver(burst: { first: string; last: string } | null): boolean {
  if (!burst) return false;
  return burst.last <= timestamp(-CALM_MS) || burst.first <= timestamp(-LONGEST_BURST_MS);
}

async function queueAlerts(trx: Db, platform: Platform): Promise<void> {
  const idsOf = (alerts: { id: string }[]): string[] => alerts.map(({ id }) => id);
  const alerts = await takeUnannounced(trx);
  const forAnyone = idsOf(alerts.filter(({ collection }) => collection !== 'sources'));

  for (const { id, kind, enabled } of await listChannels(trx)) {
    if (kind === 'email' || !enabled || forAnyone.length === 0) continue;
    await enqueue(trx, { channelId: id, topic: 'alerts', contents: { alertIds: forAnyone } });
  }
  for (const recipient of await mailRecipients(trx, platform)) {
    const { id: userId, role, preferences } = recipient;
    const reader = { channelId: EMAIL, userId };
    // Whoever was sent a correction hears at once that the alert is back, whatever their preferences.
    const back =
      preferences.alerts === 'immediate' ? new Set<string>() : await disbelievedBy(trx, reader, alerts);
    if (back.size > 0) await enqueue(trx, { ...reader, topic: 'alerts', contents: { alertIds: [...back] } });

    const alertIds = (role === 'admin' ? idsOf(alerts) : forAnyone).filter((id) => !back.has(id));
    if (preferences.alerts === 'none' || alertIds.length === 0) continue;
    await queueMail(trx, recipient, 'alerts', { alertIds });
  }
}

/** At once, whatever a reader has chosen since: what they were told is no longer true. */
async function queueCorrections(trx: Db): Promise<void> {
  for (const { alertIds, ...reader } of await takeCorrections(trx)) {
    await enqueue(trx, { ...reader, topic: 'corrections', contents: { alertIds } });
  }
}

/** At once, whatever the assignee has chosen for alerts in general: a colleague is relying on them. */
async function queueAssignments(trx: Db, platform: Platform): Promise<void> {
  const alerts = await takeAssigned(trx);
  for (const { id: userId, email } of await mailRecipients(trx, platform)) {
    const alertIds = alerts.filter(({ assignee }) => assignee === email).map(({ id }) => id);
    if (alertIds.length === 0) continue;
    await enqueue(trx, { channelId: EMAIL, userId, topic: 'assignments', contents: { alertIds } });
  }
}

async function queueArticles(trx: Db, platform: Platform): Promise<void> {
  const publications = await takePublications(trx);
  for (const recipient of await mailRecipients(trx, platform)) {
    const { sectors } = recipient.preferences;
    const followed = publications.filter(({ tags }) => sectors.some((sector) => tags.includes(sector)));
    if (followed.length === 0) continue;
    await queueMail(trx, recipient, 'articles', { articleSeqs: followed.map(({ seq }) => seq) });
  }
}

async function queueMail(
  trx: Db,
  { id, preferences }: Recipient,
  topic: Topic,
  contents: Contents,
): Promise<void> {
  if (preferences.alerts === 'daily') await addToDigest(trx, id, contents, nextTime(preferences));
  else await enqueue(trx, { channelId: EMAIL, userId: id, topic, contents });
}

/** Marks an article's first publication, to be announced unless it is an old one that was just imported. */
export async function notePublication(trx: Db, { seq, article }: SavedArticle): Promise<void> {
  if (article.draft) return;
  // Only an import brings its own date.
  const isOld = article.updatedAt < timestamp(-DAY);
  await trx
    .insertInto('publications')
    .values({ articleSeq: seq, unannouncedAt: isOld ? null : timestamp() })
    .onConflict((conflict) => conflict.doNothing())
    .execute();
}

async function publicationSpan(db: Db): Promise<{ first: string; last: string } | null> {
  const { first, last } = await db
    .selectFrom('publications')
    .select(({ fn }) => [fn.min('unannouncedAt').as('first'), fn.max('unannouncedAt').as('last')])
    .where('unannouncedAt', '>', '')
    .executeTakeFirstOrThrow();
  return first && last ? { first, last } : null;
}

/** An article that is a draft again is forgotten, so that it is announced when it is next published. */
async function takePublications(trx: Db): Promise<{ seq: number; tags: string[] }[]> {
  const taken = await trx
    .updateTable('publications')
    .set({ unannouncedAt: null })
    .where('unannouncedAt', '>', '')
    .returning('articleSeq')
    .execute();
  const publications = [];
  for await (const seqs of inBatches(
    taken.map(({ articleSeq }) => articleSeq),
    ARTICLES_AT_ONCE,
  )) {
    const drafts = readableWithTrash(trx, THE_PORTAL).where('seq', 'in', seqs).where('draft', '=', 1);
    await trx.deleteFrom('publications').where('articleSeq', 'in', drafts.select('seq')).execute();
    const published = readableArticles(trx, THE_PORTAL).where('seq', 'in', seqs).where('draft', '=', 0);
    for (const { seq, article } of await articlesIn(published))
      publications.push({ seq, tags: article.tags });
  }
  return publications;
}
