import { expect, test } from 'vitest';
import { MINUTE } from '#server/platform/time.ts';
import { withDelivery } from '#server/testing/delivery.ts';

test("a test shows the service's reason, without the address that it repeats", async () => {
  const { admin, addHook } = await withDelivery();
  const hook = await addHook('slack');
  Object.assign(hook, { status: 404, reply: `no_service at ${hook.url}` });
  expect((await admin.post(`/api/channels/${hook.id}/test`)).body).toMatchObject({
    status: 'failed',
    outcome: expect.stringMatching(
      /HTTP 404 \(Not Found\)\. It said: "no_service at http:[/\d.:]+\[hidden\]"$/,
    ),
  });
});

test('a refusal for good is not tried again, and one that may pass is', async () => {
  const { addHook, raise, deliver, deliveries } = await withDelivery();
  const expected = {
    400: 'failed',
    403: 'failed',
    410: 'failed',
    408: 'waiting',
    429: 'waiting',
    502: 'waiting',
  };
  const hooks = [];
  for (const status of Object.keys(expected))
    hooks.push(Object.assign(await addHook('webhook'), { status: +status }));
  await raise('Acme');
  await deliver();

  const log = await deliveries();
  const statusOf = ({ id }) => log.find(({ channelId }) => channelId === id).status;
  expect(Object.fromEntries(hooks.map((hook) => [hook.status, statusOf(hook)]))).toEqual(expected);
});

test("a mail that is refused for good is not tried again, and the server's words hold no password", async () => {
  const { mailbox, raise, deliver, deliveries } = await withDelivery();
  mailbox.refusal = `No such user. Login: p@ss word. ${'More. '.repeat(60)}`;
  await raise('Acme');
  await deliver();

  const [mail] = await deliveries();
  expect(mail).toMatchObject({ status: 'failed', attempts: 1, dueAt: null });
  expect(mail.outcome).toMatch(/550 No such user\. Login: \[hidden\]\. .{1,200}\.\.\.$/);
});

test('a mail waits while the login is refused, and arrives once it works', async () => {
  const { mailbox, raise, deliver, deliveries } = await withDelivery();
  mailbox.password = 'a newer password';
  await raise('Acme');
  await deliver();
  expect((await deliveries())[0]).toMatchObject({
    status: 'waiting',
    outcome: expect.stringContaining('535'),
  });

  mailbox.password = undefined;
  await deliver(MINUTE);
  expect((await deliveries())[0]).toMatchObject({ status: 'sent', attempts: 2 });
});

test.each([
  ['teams', 202, true],
  ['teams', 200, true],
  ['webhook', 202, true],
  ['slack', 200, undefined],
])('%s answering %i is sent, and only accepted: %s', async (kind, status, accepted) => {
  const { admin, addHook, deliveries } = await withDelivery();
  const hook = Object.assign(await addHook(kind), { status });
  const { body } = await admin.post(`/api/channels/${hook.id}/test`);
  expect(body).toEqual({ status: 'sent', accepted, outcome: expect.any(String) });
  expect((await deliveries())[0].accepted).toBe(accepted);
});

test('a mail is only accepted', async () => {
  const { admin } = await withDelivery();
  expect((await admin.post('/api/channels/email/test')).body).toMatchObject({
    status: 'sent',
    accepted: true,
  });
});
