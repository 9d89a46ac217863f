import { audit } from '#server/platform/audit.ts';
import { defineSetting } from '#server/platform/database/settings.ts';
import { type Db, exclusively, pluck, toJson } from '#server/platform/db.ts';
import { derivedId } from '#server/platform/ids.ts';
import type { Mail } from '#server/platform/mail.ts';
import type { Platform } from '#server/platform/platform.ts';
import { type Reader, signedInReader, THE_PORTAL } from '#server/platform/reader.ts';
import { Refusal } from '#server/platform/refusal.ts';
import type { BriefIssue } from '#shared/api/brief-issues.ts';
import type { Outcome } from '#shared/api/delivery.ts';
import type { IssueMailing, ListedAddress } from '#shared/api/mailing-list.ts';
import { issueName } from '#shared/issue-layout.ts';
import { isWithin } from '#shared/tlp.ts';
import { findUserByEmail } from '../accounts/index.ts';
import {
  findIssue,
  issueMail,
  issueNotice,
  issuesIn,
  readableIssues,
  readMailingList,
} from '../briefs/index.ts';
import { EMAIL, NO_MAIL_SERVER, requireChannel } from './channels.ts';
import { enqueue, OUTBOX_LOCK, type StoredDelivery } from './outbox.ts';

const IN_FULL = 'in full, with its Word file';

const lastQueued = defineSetting('last issue queued for mail', 0);

async function unqueuedIssues(db: Db): Promise<BriefIssue[]> {
  const since = await lastQueued.read(db);
  return issuesIn(db, readableIssues(db, THE_PORTAL).where('number', '>', since).orderBy('number'));
}

/** Why nothing can be mailed now, if that is so. */
async function obstacleOf(db: Db, { mail }: Platform): Promise<string | undefined> {
  if (!mail) return NO_MAIL_SERVER;
  return (await requireChannel(db, EMAIL)).enabled ? undefined : 'Email is paused under Channels.';
}

function wasListedFor({ issuedAt }: BriefIssue, { addedAt }: ListedAddress): boolean {
  return addedAt <= issuedAt;
}

/** Queues each new issue once, for those who were on the list when it was issued. */
export async function queueIssues(platform: Platform): Promise<void> {
  if ((await unqueuedIssues(platform.db)).length === 0) return;
  await exclusively(platform.db, OUTBOX_LOCK, async (trx) => {
    const list = (await obstacleOf(trx, platform)) ? [] : await readMailingList(trx);
    for (const issue of await unqueuedIssues(trx)) {
      const emails = list.filter((listed) => wasListedFor(issue, listed)).map(({ email }) => email);
      await queue(trx, issue, emails, `issue ${issue.number}`);
      await lastQueued.write(trx, issue.number);
    }
  });
}

/** For someone who joined later, or who got only a notice. A repeat has the same `requestId`, and sends nothing more. */
export function mailIssueTo(
  platform: Platform,
  issue: BriefIssue,
  emails: string[],
  requestId: string,
): Promise<void> {
  return exclusively(platform.db, OUTBOX_LOCK, async (trx) => {
    const obstacle = await obstacleOf(trx, platform);
    if (obstacle) throw new Refusal('conflict', obstacle);
    const list = await mailingsOf(trx, platform, issue);
    const stranger = emails.find((email) => !list.some((listed) => listed.email === email));
    if (stranger)
      throw new Refusal('invalid', `${stranger} is not on the mailing list. An admin can add it.`);
    const idle = list.filter(({ email, last }) => emails.includes(email) && last?.status !== 'waiting');
    await queue(
      trx,
      issue,
      idle.map(({ email }) => email),
      requestId,
    );
  });
}

async function queue(trx: Db, issue: BriefIssue, emails: string[], requestId: string): Promise<void> {
  for (const address of emails) {
    const id = derivedId(`${requestId} ${issue.number} ${address}`);
    const [earlier] = await pluck(trx.selectFrom('deliveries').select('id').where('id', '=', id));
    if (earlier) continue;
    await enqueue(trx, { id, channelId: EMAIL, address, topic: 'issue', contents: { issue: issue.number } });
    // The delivery log lasts only 30 days.
    const target = `${issueName(issue)}; to ${address}`;
    await audit(trx, { area: 'export', action: 'Queued a brief for mailing', target });
  }
}

/** Everyone on the list, with the last mail of this issue to them. */
export async function mailingsOf(db: Db, platform: Platform, issue: BriefIssue): Promise<IssueMailing[]> {
  // Read before the log: otherwise an issue that is queued in between would seem never to have been mailed.
  const isComing = issue.number > (await lastQueued.read(db)) && !(await obstacleOf(db, platform));
  const coming = { status: 'waiting', outcome: '', createdAt: issue.issuedAt } as const;
  const log = await db
    .selectFrom('deliveries')
    .select(['address', 'status', 'outcome', 'createdAt'])
    .where('address', 'in', db.selectFrom('mailing_list').select('email'))
    .where('contents', '=', toJson({ issue: issue.number }))
    .orderBy('createdAt')
    .execute();
  const latest = new Map(log.map(({ address, ...last }) => [address, last]));
  const served = new Set(
    log.filter(({ outcome }) => outcome.endsWith(IN_FULL)).map(({ address }) => address),
  );
  return (await readMailingList(db)).map((listed) => ({
    ...listed,
    hasIt: served.has(listed.email),
    last: latest.get(listed.email) ?? (isComing && wasListedFor(issue, listed) ? coming : null),
  }));
}

/** Someone with an account is never mailed more than they may read in the portal. */
export async function sendIssue(
  platform: Platform & { mail: Mail },
  channel: Reader,
  { id, address }: StoredDelivery,
  number: number,
): Promise<Outcome> {
  const { db, mail } = platform;
  const issue = await findIssue(db, THE_PORTAL, number);
  if (!issue) return { status: 'dropped', outcome: 'The issue was withdrawn.' };
  const listed = (await readMailingList(db)).find(({ email }) => email === address);
  if (!listed) return { status: 'dropped', outcome: 'The address was taken off the list.' };
  const account = await findUserByEmail(db, listed.email);
  if (account?.disabled) return { status: 'dropped', outcome: 'The account is disabled.' };

  const mayOpen = account !== undefined && isWithin(issue.tlp, (await signedInReader(db, account)).ceiling);
  const limit =
    (!isWithin(issue.tlp, channel.ceiling) && "email's ceiling") ||
    (account && !mayOpen && "the readers' ceiling");
  const content = await (limit ? issueNotice : issueMail)(platform, issue, { mayOpen });
  await mail.send({ ...content, id, to: listed.email });
  const told = limit ? `only a notice, as TLP:${issue.tlp} is above ${limit}` : IN_FULL;
  return { status: 'sent', accepted: true, outcome: `${issueName(issue)}: ${told}` };
}
