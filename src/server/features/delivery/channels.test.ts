import { createHmac } from 'node:crypto';
import { Webhook } from 'standardwebhooks';
import { expect, onTestFinished, test } from 'vitest';
import { startApp } from '#server/app.ts';
import { readConfig } from '#server/platform/config/config.ts';
import { HOUR, MINUTE, SECOND } from '#server/platform/time.ts';
import { createClient } from '#server/testing/client.ts';
import { advanceClock } from '#server/testing/clock.ts';
import { PATIENCE, withDelivery } from '#server/testing/delivery.ts';
import { ADMIN_EMAIL, PASSWORD } from '#server/testing/portal.ts';
import { claim, enqueue } from './outbox.ts';

async function startAnother(environment) {
  const app = await startApp(readConfig(environment), []);
  onTestFinished(app.stop);
  const admin = createClient(app.localUrl);
  await admin.signIn(ADMIN_EMAIL, PASSWORD);
  return admin;
}

test('a burst is one message, cut with a count, and signed as Standard Webhooks verifies', async () => {
  const { addHook, raise, deliver, mailbox } = await withDelivery();
  const [webhook, slack] = [await addHook('webhook', 'AMBER'), await addHook('slack', 'AMBER')];
  await raise(...Array.from({ length: 119 }, (_, number) => `Acme unit ${number}`));
  await raise('Acme');
  await deliver();

  expect([webhook.posts.length, slack.posts.length, mailbox.mails.length]).toEqual([1, 1, 1]);
  const [{ body, headers }] = webhook.posts;
  const payload = new Webhook(webhook.signingSecret).verify(body, headers);
  const key = Buffer.from(webhook.signingSecret.replace('whsec_', ''), 'base64');
  const signed = `${headers['webhook-id']}.${headers['webhook-timestamp']}.${body}`;
  expect(headers['webhook-signature']).toBe(
    `v1,${createHmac('sha256', key).update(signed).digest('base64')}`,
  );
  expect(payload).toMatchObject({
    id: headers['webhook-id'],
    type: 'alerts',
    tlp: 'AMBER',
    count: 120,
    omitted: 20,
  });
  expect(payload.alerts[0]).toMatchObject({ title: 'Acme', confidence: 'strong' });
  expect(slack.posts[0].body).toContain('And 110 more.');
});

test('a burst that never calms is sent after a minute', async () => {
  const { addHook, raise, deliver, db } = await withDelivery();
  const { posts } = await addHook('webhook');
  await raise('Acme one', 'Acme two');
  const at = (offset) => new Date(Date.now() + offset).toISOString();
  await db
    .updateTable('alerts')
    .set({ unannouncedAt: at(HOUR) })
    .execute();
  await db
    .updateTable('alerts')
    .set({ unannouncedAt: at(0) })
    .where('text', 'like', '%acme one%')
    .execute();
  await deliver(20 * SECOND);
  expect(posts).toEqual([]);
  await deliver(41 * SECOND);
  expect(posts.map(({ body }) => JSON.parse(body).count)).toEqual([2]);
});

test('at the default ceiling, every channel gets only the kind, the level, a count and a link', async () => {
  const { addHook, raise, deliver, mailbox } = await withDelivery();
  const hooks = [await addHook('slack'), await addHook('teams'), await addHook('webhook')];
  await raise('Acme');
  await deliver();

  const sent = [...hooks.map(({ posts }) => posts[0].body), JSON.stringify(mailbox.mails[0])];
  for (const message of sent) {
    expect(message).toMatch(/1 new alert|"count":1/);
    expect(message).toContain('Severe ransomware claim against a supplier');
    expect(message).toContain('http://portal.example/alerts');
    expect(message).not.toMatch(/acme|alert=/i);
  }
});

test('outside text makes no mention, link or formatting in chat', async () => {
  const { addHook, raise, deliver } = await withDelivery();
  const [slack, teams] = [await addHook('slack', 'AMBER'), await addHook('teams', 'AMBER')];
  await raise('Acme <!channel> [pay](https://pay.example) *now* {{DATE(x)}}');
  await deliver();

  const { blocks, text } = JSON.parse(slack.posts[0].body);
  const withOutsideText = blocks
    .flatMap((block) => block.elements ?? [block.text])
    .filter(({ text }) => /Acme/.test(text));
  expect(withOutsideText.map(({ type }) => type)).toEqual(['plain_text', 'plain_text']);
  expect(withOutsideText[0].text).toContain('&lt;!channel&gt;');
  expect(text).toBe(
    'Watchfloor: Moderate ransomware claim against a supplier (possible match); 1 new alert (TLP:AMBER)',
  );

  const card = JSON.parse(teams.posts[0].body).attachments[0].content;
  expect(new Set(card.body.map(({ type }) => type))).toEqual(new Set(['RichTextBlock']));
  expect(card.body[1].inlines[0].text).toBe('Acme <!channel> [pay](https://pay.example) *now* { {DATE(x)}}');
});

test('a retry survives a restart, keeps its id, and obeys the ceiling then in force', async () => {
  const { addHook, raise, deliver, deliveries, admin, app, environment } = await withDelivery();
  const hook = await addHook('webhook', 'AMBER');
  hook.status = 503;
  await raise('Acme');
  await deliver();
  const waiting = (await deliveries()).find(({ channelId }) => channelId === hook.id);
  expect(waiting).toMatchObject({ status: 'waiting', attempts: 1, outcome: expect.stringContaining('503') });
  await admin.patch(`/api/channels/${hook.id}`, { ceiling: 'GREEN' });
  await app.stop();

  hook.status = 200;
  advanceClock(MINUTE);
  const restarted = await startAnother(environment);
  const log = async () => (await restarted.get(`/api/deliveries?channelId=${hook.id}`)).body.items;
  await expect.poll(log, PATIENCE).toMatchObject([{ status: 'sent', attempts: 2 }]);
  expect(hook.posts.map(({ headers }) => headers['webhook-id'])).toEqual([waiting.id, waiting.id]);
  expect(hook.posts.map(({ body }) => body.includes('Acme'))).toEqual([true, false]);
});

test('a receiver that stays down is given up after eight attempts', async () => {
  const { addHook, raise, deliver, deliveries } = await withDelivery();
  const hook = await addHook('slack');
  hook.status = 500;
  await raise('Acme');
  await deliver();
  await deliver(10 * SECOND);
  expect(hook.posts).toHaveLength(1);
  for (let round = 0; round < 8; round++) await deliver(14 * HOUR);
  expect(hook.posts).toHaveLength(8);
  expect(await deliveries()).toContainEqual(
    expect.objectContaining({ status: 'failed', attempts: 8, dueAt: null }),
  );
}, 60_000);

test('two instances on one database send each message once, and take over a lapsed lease', async () => {
  const { addHook, raise, deliver, mailbox, environment, db } = await withDelivery();
  await startAnother(environment);
  const hooks = [await addHook('webhook'), await addHook('slack'), await addHook('teams')];
  for (const victim of ['Acme one', 'Acme two']) {
    await raise(victim);
    await deliver();
  }
  expect([...hooks.map(({ posts }) => posts.length), mailbox.mails.length]).toEqual([2, 2, 2, 2]);

  const dueAt = new Date(Date.now() + MINUTE).toISOString();
  const abandoned = await enqueue(db, { channelId: hooks[0].id, topic: 'test', contents: {}, dueAt });
  const claims = await Promise.all([claim(db, abandoned), claim(db, abandoned), claim(db, abandoned)]);
  expect(claims.filter(Boolean)).toHaveLength(1);
  advanceClock(6 * MINUTE);
  await expect.poll(() => hooks[0].posts.length, PATIENCE).toBe(3);
});

test('addresses and signing secrets are for nobody to read, and a test reports its result', async () => {
  const { addHook, admin, user, db, deliveries } = await withDelivery();
  const hook = await addHook('webhook');
  const path = `/api/channels/${hook.id}`;
  expect((await admin.post(`${path}/test`)).body.status).toBe('sent');
  hook.status = 404;
  expect((await admin.post(`${path}/test`)).body).toEqual({
    status: 'failed',
    outcome: expect.stringContaining('404'),
  });

  const visible = JSON.stringify([
    await db.selectFrom('channels').selectAll().execute(),
    (await admin.get('/api/channels')).body,
    (await admin.patch(path, { name: 'Renamed', url: hook.url })).body,
    await deliveries(),
  ]);
  expect(visible).not.toMatch(/private-token|whsec_|p%40ss/);

  const analyst = await user();
  const answers = [
    analyst.get('/api/channels'),
    analyst.get('/api/deliveries'),
    analyst.post(`${path}/test`),
    analyst.patch(path, { ceiling: 'RED' }),
    analyst.delete(path),
  ];
  expect((await Promise.all(answers)).map(({ status }) => status)).toEqual([403, 403, 403, 403, 403]);
  expect((await admin.delete('/api/channels/email')).status).toBe(400);
  expect((await admin.delete(path)).status).toBe(204);
});

test('under another secret, a channel says that it must be set up again', async () => {
  const { addHook, app, environment } = await withDelivery();
  const hook = await addHook('webhook');
  await app.stop();
  const admin = await startAnother({ ...environment, WATCHFLOOR_SECRET: 'another secret '.repeat(3) });
  const path = `/api/channels/${hook.id}`;

  expect((await admin.get('/api/channels')).body.items[1].problem).toContain('must be set up again');
  expect((await admin.post(`${path}/test`)).body.outcome).toContain('must be set up again');
  const { body: mended } = await admin.patch(path, { url: hook.url });
  await admin.post(`${path}/test`);
  const [{ body, headers }] = hook.posts;
  expect(new Webhook(mended.signingSecret).verify(body, headers)).toMatchObject({ type: 'test' });
});
