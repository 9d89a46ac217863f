import { expect, test } from 'vitest';
import { DAY, HOUR, MINUTE, timestamp } from '#server/platform/time.ts';
import { readFixture } from '#server/sources/fixtures/read-fixture.ts';
import { startPortal } from '#server/testing/portal.ts';
import { addSource, rssOf } from '#server/testing/sources.ts';
import { startUpstream } from '#server/testing/upstream.ts';
import { alertOnTroubledSources } from '../alerts/index.ts';
import { replaceSet } from '../collector/index.ts';
import { composeBrief } from './compose.ts';
import { briefMail } from './mail.ts';

const today = () => timestamp().slice(0, 10);
const many = (count, itemOf) =>
  Array.from({ length: count }, (_, index) => ({ id: `item-${index}`, ...itemOf(index) }));

async function start() {
  const portal = await startPortal();
  const { admin, app } = portal;
  async function sections(query = '', client = admin) {
    const { body } = await client.get(`/api/brief?${query}`);
    return Object.fromEntries(body.sections.map((section) => [section.id, section]));
  }
  await portal.wait(DAY - (Date.now() % DAY) + 6 * HOUR);
  return {
    ...portal,
    sections,
    add: async (name, document) => (await admin.post(`/api/collections/${name}`, document)).body,
    push: (name, ...items) => admin.post(`/api/collections/${name}/batch`, { items }),
    catalogue(...entries) {
      const blank = { vendor: '', product: '', name: '', description: '', dueDate: null, ransomware: false };
      const rows = entries.map((entry) => ({
        key: entry.cve,
        entry: { ...blank, dateAdded: today(), ...entry },
      }));
      return replaceSet(app.platform, { name: 'kev', rows });
    },
    /** Of the sections that hold anything. */
    async titles(query = '') {
      const filled = Object.values(await sections(query)).filter(({ total }) => total > 0);
      return Object.fromEntries(filled.map(({ id, lines }) => [id, lines.map(({ title }) => title)]));
    },
    mail: (ceiling, more = {}) =>
      briefMail(
        { ...app.platform, portalUrl: () => 'https://portal.example/' },
        { ceiling },
        { from: timestamp(-DAY), to: timestamp(HOUR), ...more },
      ),
  };
}

test('a day holds what arrived in it, whatever its date', async () => {
  const { add, titles, sections, catalogue, wait } = await start();
  await catalogue({ cve: 'CVE-2099-1009' });
  const date = '2025-03-10T09:00:00Z';
  await add('scraped_events', { title: 'Late', severity: 'Orange', event_date: date });
  await add('scraped_events', { title: 'Undated', severity: 'Red' });
  await add('scraped_events', { title: 'Slight', severity: 'Green' });
  await add('scraped_events', { title: 'Rumour', severity: 'Red', unverified: true });
  for (const group of ['tin viper', 'paper moth', 'paper moth'])
    await add('ransomlook_news', { group, date: '2062-01-01' });
  await add('travel_advice', { title: 'Raised', date, country: 'IT', adviceChange: { from: 1, to: 2 } });
  await add('travel_advice', { title: 'Reworded', date });
  for (const source of ['A', 'B']) await add('geo_news', { title: 'Port shuts', source, date });
  await catalogue({ cve: 'CVE-2099-1009' }, { cve: 'CVE-2099-1010', dateAdded: '2025-03-10' });
  const day = today();
  await wait(DAY);

  const held = {
    events: ['Undated', 'Late'],
    advice: ['Raised'],
    exploited: ['CVE-2099-1010'],
    victims: ['paper moth: 2 claimed', 'tin viper: 1 claimed'],
    geo_news: ['Port shuts'],
  };
  expect(await titles(`date=${day}`)).toEqual(held);
  expect(await titles('period=week')).toEqual(held);
  expect(await titles(`date=${today()}`)).toEqual({});
  expect(await titles('date=2025-03-10')).toEqual({});
  expect((await sections(`date=${day}`)).events.lines[1].detail).toBe('Dated 10/03/2025');
});

test('an event that worsens is news again, and stays in the earlier brief', async () => {
  const { push, sections, wait } = await start();
  await push('scraped_events', { id: 'storm', title: 'Cyclone', level: 'severe' });
  const first = today();
  await wait(DAY);
  await push('scraped_events', { id: 'storm', level: 'extreme' });
  expect((await sections(`date=${today()}`)).events.lines).toMatchObject([
    { level: 'extreme', detail: 'Worsened' },
  ]);
  expect((await sections(`date=${first}`)).events.lines).toMatchObject([
    { level: 'extreme', detail: 'Was severe' },
  ]);
  expect((await sections(`date=${today()}&period=week`)).events.total).toBe(1);
});

test.each([
  ['is edited', {}, [{ title: 'Renamed', event_date: '2062-01-01' }], 0],
  ['eases', { level: 'extreme' }, [{ level: 'severe' }], 0],
  ['ends', {}, [{ ended: true }], 0],
  ['wavers in level', {}, [{ level: 'minor' }, { level: 'severe' }], 0],
  ['wavers in ending', {}, [{ ended: true }, { ended: false }], 0],
  ['eases, and then passes its worst', {}, [{ level: 'minor' }, { level: 'extreme' }], 1],
  ['becomes severe', { level: 'minor' }, [{ level: 'severe' }], 1],
  ['is verified', { unverified: true }, [{ unverified: false }], 1],
  ['resumes after a day', { ended: true }, [{ ended: false }], 1],
])("an event of yesterday that %s, and today's count", async (_what, atFirst, changes, count) => {
  const { push, sections, wait } = await start();
  await push('scraped_events', { id: 'storm', level: 'severe', ...atFirst });
  await wait(DAY);
  for (const change of changes) await push('scraped_events', { id: 'storm', ...change });
  expect((await sections(`date=${today()}`)).events.total).toBe(count);
});

test('an event that is severe again after a lull is news again', async () => {
  const { push, sections, wait } = await start();
  for (const level of ['severe', 'minor']) await push('scraped_events', { id: 'storm', level });
  await wait(DAY);
  await push('scraped_events', { id: 'storm', level: 'severe' });
  expect((await sections(`date=${today()}`)).events.total).toBe(1);
});

test('an exploited flaw is new on one day, and again only when ransomware takes it up', async () => {
  const { catalogue, titles, sections, wait } = await start();
  const [old, flaw] = [{ cve: 'CVE-2099-1001' }, { cve: 'CVE-2099-1002' }];
  await catalogue(old);
  await catalogue(old, flaw);
  await wait(MINUTE);
  expect(await titles()).toEqual({ exploited: [flaw.cve] });

  await catalogue(old);
  await wait(DAY);
  await catalogue({ ...old, name: 'Reworded' }, flaw);
  await wait(MINUTE);
  expect(await titles(), 'after an outdated copy and an edit').toEqual({});

  await catalogue(old, { ...flaw, ransomware: true });
  await wait(MINUTE);
  expect((await sections()).exploited.lines).toMatchObject([
    { id: flaw.cve, detail: expect.stringContaining('Now used by ransomware') },
  ]);
});

test("each source's first collection is history, and what follows is news", async () => {
  const [{ admin, titles }, upstream] = [await start(), await startUpstream()];
  const story = (title) => ({ title, link: `https://news.example/${title}`, pubDate: timestamp(-MINUTE) });
  const first = await addSource(admin, 'rss', upstream.serve('/a', rssOf(story('Old'))), 'cyber_news');
  await first.run();
  upstream.serve('/a', rssOf(story('Old'), story('Fresh')));
  await first.run();
  const second = await addSource(admin, 'rss', upstream.serve('/b', rssOf(story('Older'))), 'cyber_news');
  expect(await second.run()).toMatchObject({ added: 1 });
  expect(await titles(`date=${today()}`)).toEqual({ cyber_news: ['Fresh'] });
});

test('a part that a first collection missed is still history', async () => {
  const [{ admin, sections }, upstream] = [await start(), await startUpstream()];
  const publish = (name) =>
    upstream.serve(
      `/${name}`,
      String(readFixture('cap.xml'))
        .replace(/<identifier>[^<]*/, `<identifier>${name}`)
        .replace(/<references>.*<\/references>/, '')
        .replaceAll(/<severity>\w+/g, '<severity>Extreme')
        .replaceAll(/<headline>[^<]*/g, `<headline>${name}`),
    );
  const index = (...names) => upstream.serve('/index', rssOf(...names.map((name) => ({ link: `/${name}` }))));
  publish('read');
  const source = await addSource(admin, 'cap', index('read', 'missed'));
  await source.run();
  publish('missed');
  publish('fresh');
  index('read', 'missed', 'fresh');
  expect(await source.run()).toMatchObject({ added: 2 });
  expect((await sections(`date=${today()}`)).events.lines).toMatchObject([{ title: 'fresh' }]);
});

test('a change of advice is news even when a new source finds it', async () => {
  const [{ admin, titles }, upstream] = [await start(), await startUpstream()];
  for (const level of [2, 4]) {
    const reply = rssOf({ title: `Italy - Level ${level}`, pubDate: `${level} Jun 2025` });
    await (await addSource(admin, 'us-state', upstream.serve(`/${level}`, reply))).run();
  }
  expect(await titles(`date=${today()}`)).toEqual({ advice: [expect.stringContaining('Do Not Travel')] });
});

test('an article is new on the day of its first publication', async () => {
  const { add, push, admin, titles, wait } = await start();
  const change = ({ id }, changes) => admin.patch(`/api/collections/advisoryArticles/${id}`, changes);
  const late = await add('advisoryArticles', { title: 'Long a draft' });
  const early = await add('advisoryArticles', { title: 'Published at once', draft: false });
  const hasty = await add('advisoryArticles', { title: 'Taken back', draft: false });
  await change(hasty, { draft: true });
  await wait(3 * DAY);
  await change(early, { draft: true });
  for (const article of [late, early, hasty]) await change(article, { draft: false });
  await add('advisoryArticles', { title: 'Still a draft' });
  await push(
    'geoArticles',
    { title: 'Sent late', draft: false, createdAt: timestamp(-2 * DAY) },
    { title: 'From an archive', draft: false, createdAt: timestamp(-90 * DAY) },
  );
  await wait(HOUR);
  expect(await titles()).toEqual({ articles: ['Sent late', 'Taken back', 'Long a draft'] });
});

test('each count is that of the list behind its link', async () => {
  const { push, admin, sections, wait } = await start();
  await push('ransomlook_news', { victim: 'Earlier', group: 'g0' });
  await push('cyber_news', { title: 'Earlier' });
  await wait(2 * DAY);
  await push('ransomlook_news', ...many(61, (index) => ({ victim: `v${index}`, group: `g${index % 30}` })));
  await push(
    'cyber_news',
    ...many(20, (index) => ({ title: `Story${index % 10}`, source: `Outlet ${index}` })),
  );
  await push(
    'travel_advice',
    { title: 'Reworded' },
    ...many(30, () => ({ adviceChange: { from: 1, to: 2 } })),
  );
  await wait(MINUTE);
  const { victims, cyber_news, advice } = await sections();
  await push('ransomlook_news', { victim: 'Later', group: 'g0' });
  const listed = async (name, address) =>
    (await admin.get(`/api/collections/${name}?${address.split('?')[1]}`)).body.total;

  expect(victims.total).toBe(61);
  expect(await listed('ransomlook_news', victims.address)).toBe(61);
  expect(victims.lines[0].title).toBe('g0: 3 claimed');
  expect(await listed('ransomlook_news', victims.lines[0].address)).toBe(3);
  expect(cyber_news.total).toBe(20);
  expect(await listed('cyber_news', cyber_news.address)).toBe(20);
  expect(advice.total).toBe(30);
  expect(await listed('travel_advice', advice.address)).toBe(30);
});

test('a mail says how many it cut, and its link shows them all', async () => {
  const { push, mail, sections } = await start();
  await push('scraped_events', ...many(28, () => ({ level: 'severe' })));
  await push('ransomlook_news', ...many(54, (index) => ({ group: `g${index % 27}` })));
  await push('travel_advice', ...many(25, () => ({ date: timestamp(), adviceChange: { from: 2, to: 1 } })), {
    title: 'Do Not Travel',
    adviceChange: { from: 2, to: 4 },
  });
  const { text } = await mail('CLEAR');
  expect(text).toContain('- 4 more victims in the portal');
  expect(text).toContain('TRAVEL ADVICE CHANGES\n- Do Not Travel');
  const [, query] = /- 3 more in the portal\n {2}https:\/\/portal\.example\/brief\?(span=[^&]+)/.exec(text);
  expect((await sections(query)).events.lines).toHaveLength(28);
});

test("the count of alerts is that of the reader's own bell", async () => {
  const { add, admin, user, db, sections } = await start();
  await add('suppliers', { name: 'Acme' });
  await add('ransomlook_news', { victim: 'Acme' });
  const source = await addSource(admin, 'rss', `${(await startUpstream()).url}/gone`, 'cyber_news');
  await db
    .updateTable('sources')
    .set({ failures: 5, lastError: 'Gone' })
    .where('id', '=', source.id)
    .execute();
  await alertOnTroubledSources(db);

  for (const [reader, count] of [
    [admin, 2],
    [await user(), 1],
  ]) {
    expect((await reader.get('/api/collections/alerts?status=open&quiet=false')).body.total).toBe(count);
    expect((await sections('', reader)).alerts.total).toBe(count);
  }
});

test('an event is one line, which names the other watches and comes before a graver claim', async () => {
  const { add, sections, wait } = await start();
  const place = { latitude: 10, longitude: 10 };
  await add('sites', { name: 'Depot', people: 'Gate +44 7700 900123', ...place });
  await add('sites', { name: 'Annex', latitude: 10.1, longitude: 10 });
  await add('suppliers', { name: 'Acme' });
  await add('ransomlook_news', { victim: 'Acme' });
  await add('scraped_events', { ...place, title: 'Flood', level: 'moderate' });
  await wait(MINUTE);

  const { total, lines } = (await sections()).alerts;
  expect([total, lines.map(({ title }) => title), lines[0].alertIds.length]).toEqual([
    2,
    ['Flood', 'Acme'],
    2,
  ]);
  expect(lines[0].detail).toMatch(/Depot.*900123 · Also concerns Annex$/);
  expect((await sections('period=week')).alerts.lines[0].detail).toMatch(/Depot · Also concerns Annex$/);
});

test("an incident that is new for an aftershock tells of that, and not of an earlier day's shock", async () => {
  const { add, sections, wait } = await start();
  const place = { latitude: 10, longitude: 10 };
  const shock = (magnitude) =>
    add('scraped_events', {
      ...place,
      title: `M ${magnitude} earthquake`,
      category: 'Geological',
      magnitude,
      level: 'severe',
      date: timestamp(),
    });
  await add('sites', { name: 'Depot', ...place });
  await shock(6.7);
  await wait(3 * DAY);
  await shock(6.4);
  await wait(MINUTE);
  expect((await sections()).alerts.lines).toMatchObject([
    { title: 'M 6.7 earthquake', isNew: true, detail: expect.stringMatching(/^M 6.4 earthquake/) },
  ]);
});

test('an open alert is in every brief, and new in one', async () => {
  const { add, sections, wait } = await start();
  await add('suppliers', { name: 'Acme' });
  await add('ransomlook_news', { victim: 'Acme' });
  await wait(MINUTE);
  expect((await sections()).alerts.lines).toMatchObject([{ isNew: true }]);
  await wait(DAY);
  expect((await sections()).alerts.lines).toMatchObject([{ isNew: false }]);
  expect((await sections('date=2025-03-10')).alerts.lines).toEqual([]);
});

test('the alert of a deleted item is in no brief, and nor is the item', async () => {
  const { add, admin, titles } = await start();
  await add('suppliers', { name: 'Acme' });
  const { id } = await add('ransomlook_news', { victim: 'Acme' });
  await admin.send('DELETE', `/api/collections/ransomlook_news/${id}`);
  expect(await titles(`date=${today()}`)).toEqual({});
});

test('a backlog of open alerts does not cut out a new one', async () => {
  const { add, push, sections, wait } = await start();
  await add('sites', { name: 'Depot', latitude: 10, longitude: 10 });
  const place = { latitude: 10, longitude: 10 };
  await push('scraped_events', ...many(26, () => ({ ...place, level: 'extreme' })));
  await wait(2 * DAY);
  await add('scraped_events', { ...place, title: 'Fresh', level: 'moderate' });
  await wait(MINUTE);
  const { total, lines } = (await sections()).alerts;
  expect(total).toBe(27);
  expect(lines).toHaveLength(25);
  expect(lines.filter(({ isNew }) => isNew)).toMatchObject([{ title: 'Fresh' }]);
});

test('what is moved in from the old portal is history, however recent', async () => {
  const { admin, titles } = await start();
  const { body } = await admin.post('/api/import/firestore', {
    ransomlook_news: { v: { victim: 'Acme', date: timestamp() } },
    advisoryArticles: { a: { title: 'Patch', draft: false, createdAt: timestamp() } },
  });
  expect(body.added).toBe(2);
  expect(await titles(`date=${today()}`)).toEqual({});
});

test('a question about a time also gets what is only dated in it', async () => {
  const { push, db } = await start();
  const date = '2025-03-10T09:00:00Z';
  await push('scraped_events', { level: 'severe', event_date: date }, { level: 'minor', event_date: date });
  await push('travel_advice', { date, adviceChange: { from: 1, to: 2 } }, { date });
  const span = { from: '2025-03-10', to: '2025-03-11' };
  const { sections } = await composeBrief(db, { ceiling: 'RED' }, { ...span, orDated: true });
  expect(sections.filter(({ total }) => total > 0)).toMatchObject([
    { id: 'events', total: 1 },
    { id: 'advice', total: 1 },
  ]);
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

test.each(['/api/brief?span=', '/api/collections/cyber_news?brief='])(
  '%s refuses what is no span',
  async (path) => {
    const { admin } = await start();
    for (const text of ['yesterday', '2025-03-11T00:00:00Z/2025-03-10T00:00:00Z']) {
      const { body } = await admin.get(path + text);
      expect(body.error.message, text).toContain('two ISO 8601 times');
    }
  },
);
