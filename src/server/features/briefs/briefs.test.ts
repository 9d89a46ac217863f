import { expect, test } from 'vitest';
import { DAY, HOUR, timestamp } from '#server/platform/time.ts';
import { startPortal } from '#server/testing/portal.ts';
import { replaceSet } from '../reference/index.ts';
import { briefMail } from './mail.ts';

async function start() {
  const portal = await startPortal();
  const { admin, db } = portal;
  return {
    ...portal,
    add: async (name, document) => (await admin.post(`/api/collections/${name}`, document)).body,
    async titles(query = '') {
      const { sections } = (await admin.get(`/api/brief?${query}`)).body;
      return Object.fromEntries(sections.map(({ id, lines }) => [id, lines.map(({ title }) => title)]));
    },
    mail: (ceiling) =>
      briefMail(db, {
        from: timestamp(-DAY),
        to: timestamp(HOUR),
        ceiling,
        portalUrl: 'https://portal.example/',
        productName: 'Watchfloor',
      }),
  };
}

test('a day and a week hold what is dated within them, in UTC', async () => {
  const { add, titles, app } = await start();
  const event = (title, severity, event_date, more = {}) =>
    add('scraped_events', { title, severity, event_date, ...more });
  await event('First instant', 'Orange', '2025-03-10T00:00:00Z');
  await event('Gravest', 'Red', '2025-03-11T00:30:00+01:00');
  await event('Next day', 'Red', '2025-03-11T00:00:00Z');
  await event('Slight', 'Green', '2025-03-10T12:00:00Z');
  await event('Rumour', 'Red', '2025-03-10T12:00:00Z', { unverified: true });
  await event('That week', 'Orange', '2025-03-04T00:00:00Z');
  await event('Week before', 'Orange', '2025-03-03T23:59:59Z');
  const date = '2025-03-10T09:00:00Z';
  for (const group of ['tin viper', 'paper moth', 'paper moth'])
    await add('ransomlook_news', { group, date });
  await add('travel_advice', { title: 'Raised', date, country: 'IT', adviceChange: { from: 1, to: 2 } });
  await add('travel_advice', { title: 'Reworded', date });
  for (const source of ['A', 'B']) await add('geo_news', { title: 'Port shuts', source, date });
  const rows = ['09', '10', '11'].map((day) => {
    const cve = `CVE-2099-10${day}`;
    const blank = { vendor: '', product: '', name: '', description: '', dueDate: null, ransomware: false };
    return { key: cve, entry: { ...blank, cve, dateAdded: `2025-03-${day}` } };
  });
  await replaceSet(app.platform, { name: 'kev', rows });

  expect(await titles('date=2025-03-10')).toEqual({
    alerts: [],
    events: ['Gravest', 'First instant'],
    advice: ['Raised'],
    exploited: ['CVE-2099-1010'],
    victims: ['paper moth: 2 claimed', 'tin viper: 1 claimed'],
    cyber_news: [],
    geo_news: ['Port shuts'],
    articles: [],
  });
  expect(await titles('date=2025-03-10&period=week')).toMatchObject({
    events: ['Gravest', 'First instant', 'That week'],
    exploited: ['CVE-2099-1010', 'CVE-2099-1009'],
  });
});

test('an article is new on the day of its first publication', async () => {
  const { add, admin, titles, wait } = await start();
  const late = await add('advisoryArticles', { title: 'Long a draft' });
  const early = await add('advisoryArticles', { title: 'Published at once', draft: false });
  await wait(3 * DAY);
  await admin.patch(`/api/collections/advisoryArticles/${late.id}`, { draft: false });
  await admin.patch(`/api/collections/advisoryArticles/${early.id}`, { context: 'Corrected' });
  await add('advisoryArticles', { title: 'Still a draft' });
  await wait(HOUR);
  expect((await titles()).articles).toEqual(['Long a draft']);
});

test('what is above the ceiling becomes a count and a link, and the rest sets the marking', async () => {
  const { add, mail } = await start();
  await add('sites', { name: 'Secret depot', latitude: 10, longitude: 10 });
  const event = { severity: 'Red', event_date: timestamp(), latitude: 10, longitude: 10 };
  await add('scraped_events', { ...event, title: 'Public flood' });
  await add('scraped_events', { ...event, title: 'Secret sighting', source: 'Staff report' });
  await add('advisoryArticles', { title: 'Shareable', draft: false, tlp: 'GREEN' });
  await add('advisoryArticles', { title: 'Secret inquiry', draft: false, tlp: 'RED' });

  const green = await mail('GREEN');
  expect(green.subject).toContain('[TLP:GREEN]');
  expect(JSON.stringify(green)).not.toContain('Secret');
  expect(green.text).toContain(
    'OPEN ALERTS\n- 2 to be read only in the portal\n  https://portal.example/alerts',
  );
  expect(green.html).toMatch(/Public flood[\s\S]*Shareable/);

  const amber = await mail('AMBER');
  expect(amber.subject).toContain('[TLP:AMBER]');
  expect(amber.text).toContain('from Secret depot');
  expect(JSON.stringify(amber)).not.toContain('Secret inquiry');
  expect((await mail('RED')).subject).toContain('[TLP:RED]');
});

test('no section points back at the brief, but the mail leads to the days of what it withholds', async () => {
  const { add, admin, mail } = await start();
  await add('advisoryArticles', { title: 'Inquiry', draft: false, tlp: 'RED' });
  const { sections } = (await admin.get('/api/brief')).body;
  expect(sections.filter(({ address }) => !address).map(({ id }) => id)).toEqual(['exploited', 'articles']);
  expect((await mail('GREEN')).text).toMatch(
    /only in the portal\n {2}https:\/\/portal\.example\/brief\?period=week&date=\d{4}-\d\d-\d\d\n/,
  );
});

test('outside text stays text in the mail', async () => {
  const { add, mail } = await start();
  const date = timestamp();
  await add('cyber_news', {
    title: '<img src=x>\r\nOPEN ALERTS',
    source: '<b>',
    link: 'javascript:go()',
    date,
  });
  await add('geo_news', { title: 'Quoted', link: 'https://news.example/?a="><i>', date });
  const { html, text } = await mail('CLEAR');
  expect(html).not.toMatch(/<img|<b>|<i>|javascript:/);
  expect(html).toContain('&lt;img src=x&gt;');
  expect(text).toContain('- <img src=x> OPEN ALERTS\n');
});

test('a wrong date is refused by name, and a visitor gets nothing', async () => {
  const { admin, visitor } = await start();
  const { status, body } = await admin.get('/api/brief?date=2025-02-30');
  expect([status, body.error.message]).toEqual([400, expect.stringContaining('date')]);
  expect((await admin.get('/api/brief?date=9999-12-31')).status).toBe(400);
  expect((await visitor.get('/api/brief')).status).toBe(401);
});
