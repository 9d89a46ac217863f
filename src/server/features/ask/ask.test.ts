import { describe, expect, test } from 'vitest';
import { capturesAreMissing, readCapture } from '#server/testing/captures.ts';
import { advanceClock } from '#server/testing/clock.ts';
import { startPortal } from '#server/testing/portal.ts';
import { addSource } from '#server/testing/sources.ts';
import { startUpstream } from '#server/testing/upstream.ts';
import { fillDemo } from '../demo/index.ts';
import { DEMO_QUESTIONS, HURRIED_QUESTIONS, LATER_QUESTIONS } from './fixtures/demo-questions.ts';
import { retrieve } from './retrieve.ts';

const setDate = (date) => advanceClock(Date.parse(date) - Date.now());

/** Also reads every cited document as the asker, and fails if one can't be read. */
async function ask(client, question) {
  const { status, body } = await client.post('/api/ask', { question });
  expect(status, question).toBe(200);
  const cited = [];
  for (const [index, { collection, id }] of body.citations.entries()) {
    const document = await client.get(`/api/collections/${collection}/${encodeURIComponent(id)}`);
    expect(document.status, `${question} cites ${collection}/${id}`).toBe(200);
    expect(body.answer).toContain(`[${index + 1}]`);
    cited.push({ collection, document: document.body });
  }
  return { ...body, cited };
}

async function startDemo() {
  setDate('2026-06-17T12:00:00Z');
  const portal = await startPortal();
  await fillDemo(portal.app.platform);
  return portal;
}

const QUESTION_SETS = [
  { name: 'first', questions: DEMO_QUESTIONS, least: 40 },
  { name: 'hurried', questions: HURRIED_QUESTIONS, least: 27 },
  { name: 'later', questions: LATER_QUESTIONS, least: 19 },
];

test('nearly every question of each set cites a right item among its first three', async () => {
  const { admin } = await startDemo();
  for (const { name, questions, least } of QUESTION_SETS) {
    const missed = [];
    for (const [question, right] of questions) {
      const { cited, answer } = await ask(admin, question);
      const isRight = ({ collection, document }) =>
        right.some(([name, field, text]) => name === collection && document[field]?.includes(text));
      if (!cited.slice(0, 3).some(isRight)) missed.push(question);
      expect(answer).toMatch(/not reasoning|found nothing/);
      expect(answer, question).not.toMatch(/\d{4}-\d\d-\d\d/);
    }
    const score = questions.length - missed.length;
    console.info(`${name}: ${score} of ${questions.length}. Missed:`, missed);
    expect.soft(score, `${name}: ${missed.join('\n')}`).toBeGreaterThanOrEqual(least);
  }
}, 120_000);

test('a corrected name is mentioned, a quiet alert is not open, and advice is listed by level', async () => {
  const { admin } = await startDemo();
  const answerTo = async (question) => (await ask(admin, question)).answer;
  expect(await answerTo('alderquey')).toMatch(/^I found no “alderquey”, so I read it as “alderquay”/);
  expect(await answerTo('alerts for our products')).toMatch(/CVE-2099-20933.*\(quiet, severe/);
  const { total } = (await admin.get('/api/collections/alerts?status=open&quiet=false')).body;
  expect(await answerTo('open alerts')).toContain(`Open alerts: ${total},`);
  expect(await answerTo('which countries are do not travel')).toContain(
    'Canadian advice is at level 4, do not travel, for Ethiopia; Haiti; Mali; Sudan; Ukraine; Yemen.',
  );
}, 60_000);

test('a spelling is never taken from an article that the reader may not see', async () => {
  const portal = await startPortal();
  const items = [{ id: 'a', title: 'Buying Zorblatt', tlp: 'AMBER', draft: true }];
  await portal.admin.post('/api/collections/advisoryArticles/batch', { items });
  const told = async (reader) => JSON.stringify(await retrieve(portal, reader, 'zorblett victims'));
  expect(await told({ ceiling: 'RED' })).toContain('zorblatt');
  expect(await told({ ceiling: 'GREEN' })).not.toContain('zorblatt');
  expect(await told({ ceiling: 'RED', publishedOnly: true })).not.toContain('zorblatt');
});

test('with nothing to quote it says so, and cites nothing', async () => {
  const { admin } = await startDemo();
  for (const [question, words] of [
    ['What do we know about Cozy Bear?', 'found nothing'],
    ['What is the recipe for lasagne?', 'found nothing'],
    ['Has Zorblatt Industries been hit by ransomware?', 'no ransomware claims'],
    ['Who has LockBit claimed this month?', 'no ransomware claims'],
    ['have we seen 192.0.2.1', 'found nothing'],
    ['% _ \\ " ?', 'found nothing'],
    ['Any earthquakes in Iceland?', 'no earthquakes in Iceland'],
    ['earthquakes in japan in 2019', 'no earthquakes in Japan from 01/01/2019 to 31/12/2019'],
    ['Is CVE-2024-3400 exploited?', 'is not in'],
    ['Is it safe to travel to Bhutan?', 'no government travel advice for Bhutan'],
    ['What changed in March 2001?', 'no changes'],
  ]) {
    const { answer, citations } = await ask(admin, question);
    expect(answer, question).toContain(words);
    expect(citations, question).toEqual([]);
  }
  expect((await admin.post('/api/ask', { question: ' ' })).status).toBe(400);
}, 60_000);

test('an empty portal says which data it lacks', async () => {
  const { admin } = await startPortal();
  const answerTo = async (question) => (await ask(admin, question)).answer;
  expect(await answerTo('Is CVE-2024-3400 exploited?')).toContain('has not been collected');
  expect(await answerTo('What do we know about Cozy Bear?')).toContain('have not been collected');
  expect(await answerTo('Has any supplier been hit?')).toContain('has no suppliers');
});

test('a question is not kept in the audit log', async () => {
  const { admin, withToken } = await startPortal();
  for (const client of [admin, await withToken()]) await ask(client, 'Who is buying Zorblatt?');
  const { status, body } = await admin.get('/api/audit');
  expect(status).toBe(200);
  expect(JSON.stringify(body)).not.toContain('Zorblatt');
});

test('a GREEN token is told nothing above GREEN, and drafts are marked or left out', async () => {
  const portal = await startDemo();
  const green = await portal.withToken({ tlp: 'GREEN' });
  for (const [question] of [...DEMO_QUESTIONS, ...HURRIED_QUESTIONS]) {
    const { answer } = await ask(green, question);
    expect(answer, question).not.toMatch(
      /We run four|dozen affiliates|Ayutthaya plant|Audit team|Procurement manager|Wexcombe/,
    );
  }
  expect((await ask(green, 'Has any supplier been hit?')).answer).toContain('above your ceiling');
  expect((await ask(green, 'CVE-2099-20934?')).citations[0].title).toContain('Ledgerwick');

  const question = 'What do we know about Cinder Lock?';
  expect((await ask(portal.admin, question)).answer).toMatch(
    /Cinder Lock \(example\) \(draft, .*older group/,
  );
  const published = await retrieve(portal, { ceiling: 'RED', publishedOnly: true }, question);
  expect(JSON.stringify(published)).not.toMatch(/draft|older group/);
}, 120_000);

describe.skipIf(capturesAreMissing())('real captures', () => {
  async function startCollecting(date, captures) {
    setDate(date);
    const [{ admin }, upstream] = [await startPortal(), await startUpstream()];
    for (const [kind, file] of captures) {
      const source = await addSource(admin, kind, upstream.serve(`/${file}`, readCapture(`sources/${file}`)));
      expect((await source.run()).status).toBe('ok');
    }
    return admin;
  }

  test('actors, CVEs, claims and suppliers', async () => {
    const admin = await startCollecting('2024-04-23T23:00:00Z', [
      ['galaxy', 'misp-galaxy/threat-actor.json'],
      ['galaxy', 'misp-galaxy/ransomware.json'],
      ['kev', 'kev/kev-2025-08-25.json'],
      ['ransomlook', 'ransomwatch/posts-2024-04-23.json'],
    ]);
    const write = (collection, fields) => admin.post(`/api/collections/${collection}`, fields);
    await write('threatActorArticles', { id: 'apt', title: 'APT29', subSection: 'state-sponsored' });
    for (const question of ['What do we know about Cozy Bear?', 'anything on cozy bear']) {
      const { answer, citations } = await ask(admin, question);
      expect(answer).toContain('MISP galaxy');
      expect(citations[0].id).toBe('apt');
    }

    const question = 'Is CVE-2024-3400 exploited, and have we covered it?';
    expect((await ask(admin, question)).answer).toMatch(/is in CISA.*PAN-OS.*No article/s);
    await write('advisoryArticles', { id: 'pan', title: 'Firewall flaw', cves: 'CVE-2024-3400' });
    expect((await ask(admin, question)).citations[0].id).toBe('pan');

    expect((await ask(admin, 'any exploited fortinet flaws in 2023?')).answer).toContain('CVE-2023-27997');

    const { cited } = await ask(admin, 'Who has LockBit claimed this month?');
    expect(new Set(cited.map(({ document }) => `${document.group} ${document.date.slice(0, 7)}`))).toEqual(
      new Set(['lockbit3 2024-04']),
    );
    expect((await ask(admin, 'who has play claimed')).cited[0].document.group).toBe('play');

    await write('suppliers', { name: 'Boeing', domain: 'boeing.com' });
    expect((await ask(admin, 'Has any supplier been hit?')).citations[0].title).toMatch(/boeing/i);
  }, 180_000);

  test('travel advice, earthquakes and changes', async () => {
    const admin = await startCollecting('2022-11-29T12:00:00Z', [
      ['us-state', 'us-state/TAsTWs-2021-03-01.xml'],
      ['australia', 'australia/destinations-export-2026-04-10.json'],
      ['gdacs', 'gdacs/rss-2022-11-29.xml'],
    ]);
    const travel = await ask(admin, 'Is it safe to travel to Nigeria?');
    expect(travel.answer).toMatch(/US advice for Nigeria: .*Reconsider/);
    expect(travel.answer).toContain('Australian advice for Nigeria');
    expect(travel.answer).not.toMatch(/\bis (not |un)?safe/);

    const volcano = {
      id: 'v',
      title: 'Eruption',
      category: 'Geological',
      country: 'JP',
      event_date: '2022-11-29',
    };
    await admin.post('/api/collections/scraped_events/batch', { items: [volcano] });
    const { cited } = await ask(admin, 'Any earthquakes in Japan this week?');
    expect(cited.length).toBeGreaterThan(0);
    for (const { document } of cited) expect(document.title).toMatch(/earthquake.*Japan/);

    expect((await ask(admin, 'What changed since yesterday?')).citations.length).toBeGreaterThan(0);
  }, 120_000);
});
