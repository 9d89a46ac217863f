import { expect, test } from 'vitest';
import { DAY, HOUR, MINUTE } from '#server/platform/time.ts';
import { advanceClock } from '#server/testing/clock.ts';
import { choose, withDelivery } from '#server/testing/delivery.ts';
import { ADMIN_EMAIL, startPortal } from '#server/testing/portal.ts';
import { addSource } from '#server/testing/sources.ts';
import { setDisabled } from '../accounts/index.ts';
import { alertOnTroubledSources } from '../alerts/index.ts';
import { nextTime } from './preferences.ts';

const ARTICLES = '/api/collections/advisoryArticles';
const recipientsOf = ({ mails }) =>
  mails
    .splice(0)
    .flatMap(({ recipients }) => recipients)
    .sort();

test('each user gets alerts at once, daily or never, and a disabled one gets nothing', async () => {
  const { admin, user, raise, deliver, mailbox, db } = await withDelivery();
  await admin.patch('/api/channels/email', { ceiling: 'AMBER' });
  await choose(await user('daily@example.com'), { alerts: 'daily' });
  await choose(await user('never@example.com'), { alerts: 'none' });
  await choose(await user('leaver@example.com'), { alerts: 'daily' });
  for (const victim of ['Acme one', 'Acme two', 'Acme three']) {
    await raise(victim);
    await deliver();
    expect(recipientsOf(mailbox)).toEqual([ADMIN_EMAIL]);
  }
  const [handled] = (await admin.get('/api/collections/alerts?q=acme three')).body.items;
  await admin.patch(`/api/collections/alerts/${handled.id}`, { status: 'dismissed' });
  await setDisabled(db, 'leaver@example.com', true);

  await deliver(4 * HOUR);
  expect(mailbox.mails).toMatchObject([
    { recipients: ['daily@example.com'], subject: expect.stringContaining('2 new alerts') },
  ]);
});

test('outside text stays text in headers and HTML, and a refused mail is retried', async () => {
  const { admin, raise, deliver, mailbox, deliveries } = await withDelivery();
  await admin.patch('/api/channels/email', { ceiling: 'AMBER' });
  mailbox.isBusy = true;
  await raise('Acme <img src=x> =?utf-8?q?a?=\r\nBcc: other@example.com');
  await deliver();
  const [waiting] = await deliveries();
  expect(waiting).toMatchObject({ status: 'waiting', outcome: expect.stringContaining('451') });

  mailbox.isBusy = false;
  await deliver(MINUTE);
  expect(mailbox.mails).toMatchObject([
    {
      recipients: [ADMIN_EMAIL],
      from: { name: 'Watchfloor', address: 'watchfloor@portal.example' },
      messageId: `<${waiting.id}@portal.example>`,
      subject:
        'Watchfloor: Moderate ransomware claim against a supplier (possible match); 1 new alert (TLP:AMBER): Acme <img src=x> = ?utf-8?q?a?= Bcc: other@example.com',
      html: expect.stringContaining('Acme &lt;img src=x&gt;'),
    },
  ]);
  expect(mailbox.mails[0].html).not.toContain('<img');
});

test('a mail that may not name its alerts gives their link once', async () => {
  const { admin, raise, deliver, mailbox } = await withDelivery();
  await admin.patch('/api/channels/email', { ceiling: 'GREEN' });
  await raise('Acme');
  await deliver();
  const links = mailbox.mails[0].text.match(/https?:\S+/g).map((link) => new URL(link).pathname);
  expect(links).toEqual(['/alerts', '/notifications']);
});

test('a failing source is told to admins only', async () => {
  const { admin, user, addHook, deliver, mailbox, db } = await withDelivery();
  await user();
  const hook = await addHook('slack', 'RED');
  const source = await addSource(admin, 'rss', `${hook.url}/missing`, 'cyber_news');
  for (let run = 0; run < 3; run++) await source.run();
  await alertOnTroubledSources(db);
  await deliver();
  expect([recipientsOf(mailbox), hook.posts]).toEqual([[ADMIN_EMAIL], []]);
});

test('followers hear once of each newly published article, within the ceiling', async () => {
  const { admin, deliver, mailbox } = await withDelivery();
  await choose(admin, { sectors: ['Law Sector'] });
  const article = (id, fields) => ({
    id,
    title: `Title ${id}`,
    subSection: 'cyber',
    tags: ['Law Sector'],
    tlp: 'GREEN',
    draft: false,
    ...fields,
  });
  const all = [
    article('open'),
    article('confidential', { tlp: 'AMBER' }),
    article('draft', { draft: true }),
    article('elsewhere', { tags: ['Financial Sector'] }),
    article('deleted'),
  ];
  await admin.post(`${ARTICLES}/batch`, {
    items: [...all, article('old', { createdAt: '2020-01-01T00:00:00Z' })],
  });
  await admin.delete(`${ARTICLES}/deleted`);
  await deliver();
  expect(mailbox.mails).toHaveLength(1);
  const [{ subject, text, html }] = mailbox.mails.splice(0);
  expect(subject).toBe('Watchfloor: 2 new articles (TLP:GREEN): Title open');
  expect(`${text}${html}`).not.toContain('confidential');

  await admin.patch(`${ARTICLES}/open`, { draft: true });
  for (const id of ['open', 'old', 'draft'])
    await admin.patch(`${ARTICLES}/${id}`, { draft: false, title: `New ${id}` });
  await deliver();
  expect(mailbox.mails.map(({ subject }) => subject)).toEqual([
    'Watchfloor: 1 new article (TLP:GREEN): New draft',
  ]);
});

test('the Daily Brief comes once a day at the chosen hour, within the ceiling', async () => {
  const { admin, raise, deliver, mailbox } = await withDelivery();
  await choose(admin, { alerts: 'none', brief: true });
  await raise('Acme');
  await deliver(HOUR);
  expect(mailbox.mails).toEqual([]);
  await deliver(3 * HOUR);
  await deliver(HOUR);
  expect(mailbox.mails).toMatchObject([{ subject: expect.stringContaining('Daily Brief') }]);
  expect(mailbox.mails[0].text).not.toMatch(/supplier/i);
  await deliver(3 * DAY);
  expect(mailbox.mails).toHaveLength(2);
});

test.each([
  ['Asia/Kathmandu', 7, '2027-01-10T02:00:00Z', '2027-01-11T01:15:00.000Z'],
  ['Europe/London', 7, '2027-03-27T07:00:05Z', '2027-03-28T06:00:00.000Z'],
  ['Europe/Berlin', 2, '2027-03-27T01:00:05Z', '2027-03-28T01:00:00.000Z'],
  ['Europe/Berlin', 2, '2027-10-31T00:00:05Z', '2027-11-01T01:00:00.000Z'],
  ['America/New_York', 1, '2027-11-07T05:00:05Z', '2027-11-08T06:00:00.000Z'],
])('in %s, hour %i after %s is %s', (timeZone, hour, now, next) => {
  advanceClock(Date.parse(now) - Date.now());
  expect(nextTime({ hour, timeZone })).toBe(next);
});

test('without SMTP_URL, choices are kept and a test says what is missing', async () => {
  const analyst = await (await startPortal()).user();
  expect((await choose(analyst, { timeZone: 'Mars/Olympus' })).body.error.message).toContain('timeZone');
  expect((await choose(analyst, { alerts: 'daily' })).body).toMatchObject({
    preferences: { alerts: 'daily' },
    email: { available: false },
  });
  expect((await analyst.post('/api/notifications/test')).body).toEqual({
    status: 'failed',
    outcome: expect.stringContaining('SMTP_URL'),
  });
});
