import { expect, test } from 'vitest';
import { stayIn, withAdvice } from '#server/testing/trips.ts';

const ARTICLES = '/api/collections/geoArticles';
const BRIEF = '/api/trips/audit/brief';
const APPROVAL = { approvedBy: 'Operations director', conditions: 'Call daily.' };

async function start() {
  const portal = await withAdvice();
  const { admin } = portal;
  await portal.advise({ Nigeria: 3 });
  const trip = {
    id: 'audit',
    traveller: 'Auditor',
    extra: { Passport: 'X0000001' },
    legs: [stayIn('Lagos')],
  };
  await admin.post('/api/collections/trips', trip);
  async function write(id, fields = {}, author = admin) {
    const article = {
      id,
      title: id,
      subSection: 'country-threat-assessment',
      countries: ['NG'],
      draft: false,
    };
    const texts = { executiveSummary: `Summary of ${id}`, conclusion: `Conclusion of ${id}` };
    expect((await author.post(ARTICLES, { ...article, ...texts, ...fields })).status).toBe(201);
  }
  async function issue() {
    const { status, body } = await admin.post(BRIEF, APPROVAL);
    expect(status).toBe(201);
    return { ...body, read: async () => (await admin.get(`/api/trip-briefs/${body.id}`)).body };
  }
  return { ...portal, write, issue, current: async () => (await admin.get(BRIEF)).body };
}

const quotedIn = ({ articles }) => articles.filter(({ quoted }) => quoted).map(({ id }) => id);

test('a brief quotes our newest published assessment, or else a profile, and the reasons for the advice', async () => {
  const { write, current } = await start();
  await write('event', { subSection: 'upcoming-events' });
  expect(quotedIn(await current())).toEqual([]);
  await write('profile', { subSection: 'country-profiles' });
  expect(quotedIn(await current())).toEqual(['profile']);
  await write('older');
  await write('newer', { conclusion: 'Fly. '.repeat(1000) });
  await write('empty', { executiveSummary: '', conclusion: '' });
  await write('draft', { draft: true });
  await write('elsewhere', { countries: ['ML'] });
  await write('later-profile', { subSection: 'country-profiles' });

  const brief = await current();
  expect(quotedIn(brief)).toEqual(['newer']);
  expect(brief.articles[0].quoted).toMatchObject({
    summary: 'Summary of newer',
    conclusion: expect.stringMatching(/^(Fly\. ){400}\[…\]$/),
  });
  expect(brief.countries[0].advice[0].reasons).toEqual([
    'Reconsider travel to Nigeria due to invented floods.',
  ]);
});

test('no reasons are kept from a source that is set to titles only', async () => {
  const { admin, sourceId, advise, current } = await start();
  await admin.patch(`/api/sources/${sourceId}`, { titlesOnly: true });
  await advise({ Nigeria: 4 });
  expect((await current()).countries[0].advice).toMatchObject([{ level: 4, reasons: [] }]);
});

test('an issued brief stays as it was, and says what has changed since', async () => {
  const { admin, db, advise, write, issue, current } = await start();
  await write('ours');
  const first = await issue();
  const issued = await first.read();
  expect(issued).toMatchObject({ ...APPROVAL, number: 1, issuedBy: 'admin@example.com', changesSince: [] });
  expect(JSON.stringify(await db.selectFrom('trip_briefs').selectAll().execute())).not.toContain('X0000001');

  await advise({ Nigeria: 4 });
  await admin.patch(`${ARTICLES}/ours`, { conclusion: 'Do not go.' });
  await admin.patch('/api/collections/trips/audit', { legs: [stayIn('Lagos', 50)] });
  const changesSince = [
    'The traveller or the itinerary has changed.',
    'US advice for Nigeria has changed.',
    'Our assessment of Nigeria has changed.',
    expect.stringMatching(/^There is an alert, now extreme: Nigeria: US advice raised/),
  ];
  expect(await first.read()).toEqual({ ...issued, changesSince });
  expect((await current()).lastIssue).toMatchObject({ number: 1, changesSince });

  const second = await issue();
  await admin.delete('/api/collections/trips/audit');
  expect(await first.read()).toEqual({
    ...issued,
    replacedBy: { id: second.id, number: 2 },
    changesSince: null,
  });
  expect((await admin.get('/api/trip-briefs')).body.items.map(({ number }) => number)).toEqual([2, 1]);
});

test('nothing is issued that was not seen, nor twice, nor without an approver', async () => {
  const { admin, advise, current } = await start();
  const stale = (await current()).seen;
  await advise({ Nigeria: 4 });
  expect((await admin.post(BRIEF, { ...APPROVAL, seen: stale })).status).toBe(409);
  expect((await admin.post(BRIEF, { approvedBy: '  ' })).status).toBe(400);
  expect((await admin.post('/api/trips/none/brief', APPROVAL)).status).toBe(404);

  const body = { ...APPROVAL, seen: (await current()).seen };
  const send = (key) => admin.send('POST', BRIEF, body, { 'idempotency-key': key });
  const twice = await Promise.all([send('one'), send('one')]);
  expect(twice.map(({ status }) => status).sort()).toEqual([200, 201]);
  expect((await send('another')).status, 'a colleague issued it first').toBe(409);
  expect((await admin.get('/api/trip-briefs')).body.total).toBe(1);
});

test('a restricted article is never frozen, even by someone whom it names', async () => {
  const { db, user, write } = await start();
  const author = await user('author@example.com');
  await write('secret', { readers: [author.id], tlp: 'RED' }, author);
  expect((await author.post(BRIEF, APPROVAL)).body.tlp).toBe('AMBER');
  expect(await db.selectFrom('trip_brief_articles').selectAll().execute()).toEqual([]);
});

test("a frozen quotation follows its article's stricter marking, restriction and purge", async () => {
  const { admin, db, user, write, issue } = await start();
  const author = await user('author@example.com');
  await write('ours', { tlp: 'AMBER+STRICT' }, author);
  const { id, read } = await issue();
  await author.patch(`${ARTICLES}/ours`, { tlp: 'CLEAR' });
  expect((await read()).brief.tlp).toBe('AMBER+STRICT');
  await author.patch(`${ARTICLES}/ours`, { tlp: 'RED' });
  expect((await read()).brief).toMatchObject({ tlp: 'RED', articles: [{ tlp: 'RED' }] });

  await author.patch(`${ARTICLES}/ours`, { readers: [author.id] });
  for (const client of [admin, author]) {
    const { body } = await client.get(`/api/trip-briefs/${id}`);
    expect(body).toMatchObject({ withheldArticles: 1, brief: { articles: [] } });
    expect(JSON.stringify(body)).not.toContain('of ours');
  }
  await author.patch(`${ARTICLES}/ours`, { readers: [] });
  expect(quotedIn((await read()).brief)).toEqual(['ours']);

  await admin.delete(`${ARTICLES}/ours`);
  expect((await admin.delete('/api/trash/geoArticles/ours')).status).toBe(204);
  expect((await read()).withheldArticles).toBe(1);
  for (const table of ['trip_briefs', 'trip_brief_articles'] as const)
    expect(JSON.stringify(await db.selectFrom(table).selectAll().execute())).not.toContain('of ours');
});
