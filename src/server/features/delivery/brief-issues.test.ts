import { strFromU8, unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { MINUTE, timestamp } from '#server/platform/time.ts';
import { withDelivery } from '#server/testing/delivery.ts';
import { exampleIssue } from '#server/testing/example-issue.ts';
import { startPortal } from '#server/testing/portal.ts';
import { queueIssues } from './brief-issues.ts';

const CHAIR = 'chair@board.example';

async function issue({ db }, changes = {}) {
  const data = { ...exampleIssue(4, 0.5), issuedAt: timestamp(), ...changes };
  const { number, tlp } = data;
  await db
    .insertInto('brief_issues')
    .values({ number, tlp, id: `issue-${number}`, issuerId: 'someone', data: JSON.stringify(data) })
    .execute();
  return data;
}

async function withList(ceiling, ...emails) {
  const portal = await withDelivery();
  await portal.admin.patch('/api/channels/email', { ceiling });
  await portal.admin.post('/api/mailing-list', { emails });
  return {
    ...portal,
    mailsTo: (email) => portal.mailbox.mails.filter(({ recipients }) => recipients.includes(email)),
    mailings: async () => (await portal.admin.get('/api/briefs/1/mail')).body.items,
  };
}

test('each person on the list gets the issue and its Word file once, and sees no other address', async () => {
  const portal = await withList('AMBER', CHAIR, 'reader@example.com');
  await portal.user('reader@example.com', 'reader');
  await issue(portal, { title: 'Ports <b>& gateways</b>' });
  expect(await portal.mailings()).toMatchObject([
    { last: { status: 'waiting' } },
    { last: { status: 'waiting' } },
  ]);
  await Promise.all([queueIssues(portal), queueIssues(portal)]);
  await portal.deliver();
  await portal.deliver();

  expect(portal.mailbox.mails.map(({ recipients }) => recipients).sort()).toEqual([
    [CHAIR],
    ['reader@example.com'],
  ]);
  const [{ subject, text, html, attachments }] = portal.mailsTo(CHAIR);
  expect(subject).toBe('[TLP:AMBER] Watchfloor Brief No. 1: Ports <b>& gateways</b>');
  for (const words of [
    'Judgement4',
    'Title3',
    'Detail3',
    'Comment3',
    'Incidents handled: 14',
    'and 11 more',
  ]) {
    expect(text).toContain(words);
    expect(html).toContain(words);
  }
  expect(text).toContain('7 March 2025 to 13 March 2025');
  expect(html).toContain('Ports &lt;b&gt;&amp; gateways');
  expect(text + html).not.toContain('portal.example');
  expect(portal.mailsTo('reader@example.com')[0].text).toContain(
    'http://portal.example/briefs/1?via=message',
  );

  expect(attachments).toMatchObject([{ filename: 'brief-1-TLP-AMBER.docx' }]);
  expect(strFromU8(unzipSync(new Uint8Array(attachments[0].content))['word/document.xml'])).toContain(
    'Comment3',
  );
  expect(await portal.mailings()).toMatchObject([
    { email: CHAIR, hasIt: true, last: { status: 'sent' } },
    { hasIt: true },
  ]);
  expect((await portal.deliveries()).map(({ recipient }) => recipient)).toContain(CHAIR);
  expect((await portal.admin.get('/api/audit?q=Queued a brief')).body.total).toBe(2);
});

test('above the ceiling only a notice leaves, and the issue can be sent once the ceiling is raised', async () => {
  const portal = await withList('GREEN', CHAIR);
  await issue(portal, { title: 'Zanthoxylum' });
  await portal.deliver();
  const [notice] = portal.mailbox.mails;
  expect(notice.subject).toBe('Watchfloor Brief No. 1 has been issued');
  expect(notice.attachments).toEqual([]);
  expect(JSON.stringify(notice)).not.toMatch(/Zanthoxylum|Corvane|Operators|Analyst/);
  expect(await portal.mailings()).toMatchObject([
    { hasIt: false, last: { outcome: "Brief No. 1: only a notice, as TLP:AMBER is above email's ceiling" } },
  ]);

  await portal.admin.patch('/api/channels/email', { ceiling: 'AMBER' });
  const writer = await portal.user();
  const again = () =>
    writer.send('POST', '/api/briefs/1/mail', { emails: [CHAIR] }, { 'idempotency-key': 'once' });
  await again();
  await portal.deliver();
  expect((await again()).status).toBe(204);
  await portal.deliver();
  expect(portal.mailbox.mails.map(({ attachments }) => attachments.length)).toEqual([0, 1]);
});

test('an account is mailed no more than it may read, and a disabled one nothing', async () => {
  const portal = await withList('RED', 'reader@example.com', 'leaver@example.com', 'user@example.com');
  await portal.user('reader@example.com', 'reader');
  await portal.user();
  await portal.admin.patch(`/api/users/${(await portal.user('leaver@example.com')).id}`, { disabled: true });
  await issue(portal, { tlp: 'RED' });
  await portal.deliver();
  expect(portal.mailsTo('leaver@example.com')).toEqual([]);
  expect(portal.mailsTo('reader@example.com')).toMatchObject([
    { attachments: [], text: expect.not.stringMatching(/Judgement|portal\.example/) },
  ]);
  expect(portal.mailsTo('user@example.com')[0].text).toContain('Judgement0');
});

test.each([
  ['The issue was withdrawn.', ({ db }) => db.updateTable('brief_issues').set({ data: null }).execute()],
  [
    'The address was taken off the list.',
    async ({ admin }) =>
      admin.delete(`/api/mailing-list/${(await admin.get('/api/mailing-list')).body.items[0].id}`),
  ],
  ['only a notice', ({ admin }) => admin.patch('/api/channels/email', { ceiling: 'GREEN' })],
])('a mail that waits for a retry follows what has changed: %s', async (outcome, change) => {
  const portal = await withList('AMBER', CHAIR);
  portal.mailbox.isBusy = true;
  await issue(portal);
  await portal.deliver();
  await change(portal);
  portal.mailbox.isBusy = false;
  await portal.deliver(3 * MINUTE);
  expect(await portal.deliveries()).toMatchObject([{ outcome: expect.stringContaining(outcome) }]);
  expect(JSON.stringify(portal.mailbox.mails)).not.toContain('Judgement');
});

test('someone who joins the list later is not sent earlier issues unasked', async () => {
  const portal = await withList('AMBER', CHAIR);
  await issue(portal, { issuedAt: timestamp(-MINUTE) });
  await portal.deliver();
  expect(portal.mailbox.mails).toEqual([]);
  expect(await portal.mailings()).toMatchObject([{ last: null }]);
});

test('an issue is mailed only to the list, only by a writer, and only while email works', async () => {
  const portal = await withList('AMBER', CHAIR);
  await issue(portal, { issuedAt: timestamp(-MINUTE) });
  const send = (client, email) => client.post('/api/briefs/1/mail', { emails: [email] });
  expect((await send(portal.admin, 'other@example.org')).body.error.message).toContain(
    'not on the mailing list',
  );
  expect((await send(await portal.user('reader@example.com', 'reader'), CHAIR)).status).toBe(403);
  await portal.admin.patch('/api/channels/email', { enabled: false });
  expect((await send(portal.admin, CHAIR)).body.error.message).toBe('Email is paused under Channels.');
  expect(await portal.deliveries()).toEqual([]);
});

test('without a mail server nothing is queued', async () => {
  const portal = await startPortal();
  await portal.admin.post('/api/mailing-list', { emails: [CHAIR] });
  await issue(portal);
  await queueIssues(portal);
  expect((await portal.admin.get('/api/deliveries')).body.total).toBe(0);
  expect((await portal.admin.post('/api/briefs/1/mail', { emails: [CHAIR] })).status).toBe(409);
});
