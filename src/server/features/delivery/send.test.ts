import { expect, test } from 'vitest';
import { SECOND } from '#server/platform/time.ts';
import { advanceClock } from '#server/testing/clock.ts';
import { PATIENCE, withDelivery } from '#server/testing/delivery.ts';
import { ADMIN_EMAIL, startPortal } from '#server/testing/portal.ts';
import { addUser } from '../accounts/index.ts';
import { removeOldDeliveries } from './outbox.ts';

const COLLEAGUES = ['ana@example.com', 'ben@example.com'];

/** Three people are due a mail, and the mail server has the first but does not answer until `release`. */
async function withSlowMail() {
  const portal = await withDelivery();
  const { db, mailbox, addHook, raise } = portal;
  for (const email of COLLEAGUES)
    await addUser(db, { email, password: 'a long enough password', role: 'user' });
  const hook = await addHook('webhook');
  let release = () => {};
  mailbox.hold = new Promise((resolve) => {
    release = resolve;
  });
  async function announce(victim) {
    await raise(victim);
    advanceClock(6 * SECOND);
  }
  await announce('Acme one');
  await expect.poll(() => mailbox.mails.length, PATIENCE).toBe(1);
  return { ...portal, hook, release, announce };
}

test('a slow mail server holds up no other channel', async () => {
  const { hook, mailbox, announce, release } = await withSlowMail();
  await expect.poll(() => hook.posts.length, PATIENCE).toBe(1);
  await announce('Acme two');
  await expect.poll(() => hook.posts.length, PATIENCE).toBe(2);
  expect(mailbox.mails).toHaveLength(1);
  release();
});

test('a shutdown finishes the mail under way, and the next start sends each of the others once', async () => {
  const { app, environment, mailbox, release } = await withSlowMail();
  const stopped = app.stop();
  release();
  await stopped;
  expect(mailbox.mails).toHaveLength(1);

  const { admin } = await startPortal(environment);
  const log = async () => (await admin.get('/api/deliveries?channelId=email')).body.items;
  await expect.poll(log, PATIENCE).toMatchObject(Array(3).fill({ status: 'sent', attempts: 1 }));
  expect(mailbox.mails.flatMap(({ recipients }) => recipients).sort()).toEqual([ADMIN_EMAIL, ...COLLEAGUES]);
});

test('a mail that a shutdown gives up on is sent again, with the same Message-ID', async () => {
  const { mail, mailbox, release } = await withSlowMail();
  mail.close();
  release();
  await expect.poll(() => mailbox.mails.length, PATIENCE).toBe(4);
  const [first, ...later] = mailbox.mails.map(({ messageId }) => messageId);
  expect(later).toContain(first);
});

test('old deliveries are removed, unless they still wait or the portal is stopping', async () => {
  const { db } = await startPortal();
  const old = {
    channelId: 'email',
    topic: 'test',
    contents: '{}',
    accepted: 0,
    attempts: 1,
    outcome: '',
    createdAt: '2020',
  };
  const rows = Array.from({ length: 600 }, (_, id) => ({
    ...old,
    id: `${id}`,
    status: id ? 'sent' : 'waiting',
  }));
  await db.insertInto('deliveries').values(rows).execute();
  const left = () => db.selectFrom('deliveries').select('status').execute();

  await removeOldDeliveries(db, AbortSignal.abort());
  expect(await left()).toHaveLength(600);
  await removeOldDeliveries(db, new AbortController().signal);
  expect(await left()).toEqual([{ status: 'waiting' }]);
});
