import { expect, onTestFinished, test, vi } from 'vitest';
import { openDatabase } from './platform/database/open.ts';
import { createClient } from './testing/client.ts';
import { PATIENCE, withDelivery } from './testing/delivery.ts';
import { serve } from './testing/program.ts';

test('SIGTERM during a slow mail lets that one finish, keeps the others, and exits with 0', async () => {
  const { app, config, environment, log, mailbox } = await withDelivery();
  await app.stop();
  const db = await openDatabase(config, log);
  onTestFinished(() => db.destroy());
  const { id: userId } = await db.selectFrom('users').select('id').executeTakeFirstOrThrow();
  const mail = { channelId: 'email', userId, topic: 'test', contents: '{}', status: 'waiting', outcome: '' };
  const due = { ...mail, accepted: 0, attempts: 0, createdAt: '2020', dueAt: '2020' };
  await db
    .insertInto('deliveries')
    .values(Array.from({ length: 12 }, (_, id) => ({ ...due, id: `${id}` })))
    .execute();
  let release = () => {};
  mailbox.hold = new Promise((resolve) => {
    release = resolve;
  });

  const { child, ended, url } = await serve(environment);
  await expect.poll(() => mailbox.mails.length, PATIENCE).toBe(1);
  child.kill('SIGTERM');
  const hasClosed = () =>
    createClient(url)
      .get('/healthz')
      .then(
        ({ status }) => status === 503,
        () => true,
      );
  await vi.waitUntil(hasClosed, PATIENCE);
  release();

  expect(await ended).toEqual([0, null]);
  expect(
    await db.selectFrom('deliveries').select(['status', 'attempts']).orderBy('status').execute(),
  ).toEqual([{ status: 'sent', attempts: 1 }, ...Array(11).fill({ status: 'waiting', attempts: 0 })]);
});
