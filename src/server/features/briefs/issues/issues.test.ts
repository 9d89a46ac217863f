import { describe, expect, test } from 'vitest';
import { DAY, HOUR, timestamp } from '#server/platform/time.ts';
import { previewOf, readDraft } from '#server/testing/brief-draft.ts';
import { capturesAreMissing, readCapture } from '#server/testing/captures.ts';
import { startPortal } from '#server/testing/portal.ts';
import { withAdvice } from '#server/testing/trips.ts';
import { startUpstream } from '#server/testing/upstream.ts';
import { ISSUE_LIMITS } from '#shared/brief-issues.ts';
import { imprintOf } from '#shared/issue-layout.ts';
import { replaceSet } from '../../collector/index.ts';

const PLACE = { latitude: 14.9, longitude: -92.26 };
const cve = (index) => ({ kind: 'entity', type: 'cve', value: `CVE-2031-${1000 + index}` });
const titlesOf = (issue) => issue.sections.flatMap(({ lines }) => lines.map(({ title }) => title));

function editor(client) {
  const write = (changes, version, formId = 'form') =>
    client.patch('/api/brief-draft', { formId, version, changes });
  return {
    write,
    draft: () => readDraft(client),
    preview: () => previewOf(client),
    add: (subject) => client.post('/api/brief-draft/lines', subject),
    move: (id, move) => client.patch(`/api/brief-draft/lines/${id}`, move),
    suggest: (isFirst = false) => client.post('/api/brief-draft/suggestions', { isFirst }),
    async issue(changes = {}) {
      await write({ judgements: 'All is well.', ...changes });
      return client.post('/api/briefs', await previewOf(client));
    },
  };
}

async function start() {
  const portal = await startPortal();
  // To the morning, so that no test runs over midnight.
  await portal.wait(DAY - (Date.now() % DAY) + DAY / 4);
  const { admin } = portal;
  const create = async (name, document) => (await admin.post(`/api/collections/${name}`, document)).body;
  return {
    ...portal,
    ...editor(admin),
    create,
    push: (name, ...items) =>
      admin.post(`/api/collections/${name}/batch`, {
        items: items.map((item, index) => ({
          id: `${index}-${item.title ?? item.victim}`,
          date: timestamp(),
          ...item,
        })),
      }),
    async article(fields = {}) {
      const { id } = await create('geoArticles', { title: 'Port study', draft: false, ...fields });
      return { kind: 'article', collection: 'geoArticles', id };
    },
    aftershock: (magnitude, level = 'severe') =>
      admin.post('/api/events/reports', {
        title: `M ${magnitude} earthquake`,
        category: 'Geological',
        level,
        event_date: timestamp(),
        ...PLACE,
      }),
    async earthquake() {
      const day = timestamp().slice(0, 10);
      await create('sites', { name: 'Plant', ...PLACE, people: '380 staff; +44 20 7946 0111' });
      const legs = [{ place: 'Tapachula', ...PLACE, from: day, to: day }];
      await create('trips', { traveller: 'Auditor', contact: '07700 900123', legs });
      const event = {
        title: 'M 6.7 earthquake',
        category: 'Geological',
        level: 'severe',
        event_date: timestamp(),
      };
      await admin.post('/api/events/reports', { ...event, ...PLACE });
      return (await admin.get('/api/incidents')).body.items[0];
    },
  };
}

describe('lines', () => {
  test('a story, an incident, an article and an entity each go in their section, once', async () => {
    const { admin, add, push, article, earthquake, preview } = await start();
    await push('cyber_news', {
      title: 'Router botnet grows',
      source: 'Wire',
      link: 'https://news.example/1',
    });
    const [story] = (await admin.get('/api/stories')).body.items;
    const incident = await earthquake();
    const subjects = [
      await article({ executiveSummary: 'The **port** is safe.' }),
      { kind: 'entity', type: 'country', value: 'PE' },
      { kind: 'story', id: story.id },
      { kind: 'incident', id: incident.id },
    ];
    for (const subject of subjects) expect((await add(subject)).body).toEqual({ isNew: true });
    const again = [...subjects, { kind: 'incident', id: incident.alerts[1].id }];
    for (const subject of again) expect((await add(subject)).body).toEqual({ isNew: false });

    const issue = await preview();
    expect(issue.sections).toMatchObject([
      {
        id: 'ours',
        lines: [
          { title: 'M 6.7 earthquake', detail: 'Concerns Plant (380 people), 1 traveller (Tapachula)' },
        ],
      },
      {
        id: 'cyber',
        lines: [{ title: 'Router botnet grows', detail: 'Wire', link: 'https://news.example/1' }],
      },
      { id: 'world', lines: [{ title: 'Peru' }] },
      { id: 'analysis', lines: [{ title: 'Port study', detail: 'The port is safe.' }] },
    ]);
    expect(JSON.stringify(issue)).not.toMatch(/7946 0111|07700 900123|Auditor/);
    expect((await add({ kind: 'story', id: 'none' })).body.error.message).toBe(
      'That story no longer exists.',
    );
  });

  test('a claim on a supplier is worded as one', async () => {
    const { create, push, suggest, draft } = await start();
    await create('suppliers', { name: 'Alderquay Freight', domain: 'alderquay.example' });
    await push('ransomlook_news', { victim: 'alderquay.example\\$18M\\88GB', group: 'moth' });
    await suggest();
    expect((await draft()).lines).toMatchObject([
      {
        title: 'Moth claims a ransomware attack on Alderquay Freight',
        detail: 'Concerns our supplier Alderquay Freight',
      },
    ]);
  });

  test("a country's line gives its advice", async () => {
    const { admin, advise } = await withAdvice();
    await advise({ Mali: 4 });
    const { add, draft } = editor(admin);
    await add({ kind: 'entity', type: 'country', value: 'ML' });
    expect((await draft()).lines).toMatchObject([
      { title: 'Mali', detail: expect.stringMatching(/^US advice: Level 4/) },
    ]);
    await advise({ Mali: 2 });
    expect((await draft()).lines[0].detail).toMatch(/^US advice: Level 2/);
  });

  test('after an aftershock, whoever was affected still is, and nobody is known to be safe', async () => {
    const { admin, add, draft, earthquake, aftershock, wait } = await start();
    const { id, people } = await earthquake();
    await add({ kind: 'incident', id });
    const answer = async (state) => {
      for (const { watchId, watchCollection } of people) {
        const { seen } = (await admin.get(`/api/incidents/${id}`)).body;
        await admin.post(`/api/incidents/${id}/roll-call`, { watchId, watchCollection, state, seen });
      }
    };
    const detail = async () => (await draft()).lines[0].detail;
    const concerns = 'Concerns Plant (380 people), 1 traveller (Tapachula)';

    await answer('safe');
    expect(await detail()).toBe(`${concerns} · All safe`);
    await wait(HOUR);
    await aftershock(6.4);
    expect(await detail()).toBe(concerns);
    await answer('affected');
    await wait(HOUR);
    await aftershock(6.3);
    expect(await detail()).toBe(`1 site and 1 traveller affected · ${concerns}`);
  });

  test('they are reordered, moved, left out and put back, and keep their comments', async () => {
    const { add, move, write, draft, preview } = await start();
    await Promise.all([1, 2, 3].map((index) => add(cve(index))));
    const [one, two, three] = (await draft()).lines;
    await write({
      [`comment:${two.id}`]: 'Ours too',
      [`wording:${three.id}`]: { title: 'Reworded', detail: '' },
    });
    await move(three.id, { before: one.id });
    await move(three.id, { before: one.id });
    await move(two.id, { isIn: false });
    expect(titlesOf(await preview())).toEqual(['Reworded', one.title]);
    await move(two.id, { isIn: true, section: 'ours' });
    expect((await preview()).sections[0]).toMatchObject({ id: 'ours', lines: [{ comment: 'Ours too' }] });
    expect((await write({ 'comment:none': 'Lost' })).status).toBe(400);
    expect((await write({ [`wording:${one.id}`]: 'Not a wording' })).status).toBe(400);
  });

  test('a line outlives its story, and outside text is cut and loses its phone numbers', async () => {
    const { admin, add, push, preview } = await start();
    await push('geo_news', { id: 'a', title: `Call +44 20 7946 0222 about ${'the flood '.repeat(40)}` });
    await add({ kind: 'story', id: (await admin.get('/api/stories')).body.items[0].id });
    await admin.delete('/api/collections/geo_news/a');
    const [title] = titlesOf(await preview());
    expect(title).toMatch(/^Call \[phone\] about the flood .* (the|flood)…$/);
    expect(title.length).toBeLessThanOrEqual(ISSUE_LIMITS.lineTitle);
  });

  test('an article that is restricted or unpublished gets in no issue, even for those it names', async () => {
    const { admin, db, add, suggest, article, draft, write, preview, issue } = await start();
    const { id } = (await admin.get('/api/auth/session')).body.user;
    expect((await add(await article({ title: 'Secret one', readers: [id] }))).status).toBe(404);
    expect((await add(await article({ title: 'Secret two', draft: true }))).status).toBe(404);
    const later = await article({ title: 'Secret three' });
    await add(later);
    await write({ judgements: 'All is well.' });
    const seen = await preview();
    await admin.patch(`/api/collections/geoArticles/${later.id}`, { readers: [id] });
    await suggest();

    expect(await draft()).toMatchObject({ lines: [], heldBack: 1 });
    expect((await admin.post('/api/briefs', seen)).status).toBe(409);
    expect((await issue()).body.sections).toEqual([]);
    for (const table of ['settings', 'brief_issues', 'edits', 'audit'] as const)
      expect(JSON.stringify(await db.selectFrom(table).selectAll().execute())).not.toContain('Secret');
  });

  test('an actor that is known only from our profile follows its marking and its restriction', async () => {
    const { admin, create, add, draft, issue } = await start();
    const { id } = (await admin.get('/api/auth/session')).body.user;
    const profile = await create('threatActorArticles', {
      title: 'Velvet Stoat',
      tlp: 'CLEAR',
      draft: false,
    });
    const change = (fields) => admin.patch(`/api/collections/threatActorArticles/${profile.id}`, fields);
    await add({ kind: 'entity', type: 'actor', value: 'Velvet Stoat' });
    expect((await draft()).lines).toMatchObject([{ title: 'Velvet Stoat', tlp: 'CLEAR' }]);

    for (const tlp of ['GREEN', 'AMBER+STRICT', 'RED']) {
      await change({ tlp });
      expect((await draft()).lines).toMatchObject([{ title: 'Velvet Stoat', tlp }]);
    }
    await change({ tlp: 'CLEAR', readers: [id] });
    expect(await draft()).toMatchObject({ lines: [], heldBack: 1 });
    expect((await issue()).body.sections).toEqual([]);
  });

  test("the audit record does not keep the title of an actor's profile through its line", async () => {
    const { db, create, add, draft, move } = await start();
    await create('threatActorArticles', { title: 'Velvet Stoat', draft: false });
    await add({ kind: 'entity', type: 'actor', value: 'Velvet Stoat' });
    await move((await draft()).lines[0].id, { isIn: false });
    const entries = db.selectFrom('audit').select('target').where('action', 'like', '% a line %');
    expect(await entries.execute()).toEqual([{ target: 'A threat actor' }, { target: 'A threat actor' }]);
  });
});

describe('two analysts', () => {
  test('different texts merge, and an added line clashes with nothing', async () => {
    const { user, add, write, draft } = await start();
    const colleague = editor(await user());
    await add(cve(1));
    const { texts, lines } = await draft();
    await colleague.write({ judgements: 'Theirs' }, texts.version);
    await colleague.add(cve(2));
    await write({ [`comment:${lines[0].id}`]: 'Mine' }, texts.version);
    expect(await draft()).toMatchObject({
      texts: { judgements: 'Theirs', [`comment:${lines[0].id}`]: 'Mine' },
      lines: [{}, {}],
    });
  });

  test('the same text clashes, and the refused one is kept for its writer until it is settled', async () => {
    const { user, write, draft } = await start();
    const colleague = editor(await user());
    await colleague.write({ judgements: 'Theirs' }, 1);
    const { status, body } = await write({ judgements: 'Mine', title: 'Mine too' }, 1);
    expect([status, body.error.fields]).toEqual([409, ['judgements']]);
    await colleague.write({}, 2);
    expect((await colleague.draft()).refused).toEqual([]);
    expect((await draft()).refused).toMatchObject([{ changes: { judgements: 'Mine', title: 'Mine too' } }]);
    await write({ judgements: 'Both' }, body.error.current.version);
    expect(await draft()).toMatchObject({ refused: [], texts: { judgements: 'Both' } });
  });

  test('what is typed while a colleague issues the draft is not lost', async () => {
    const { user, add, write, draft } = await start();
    await add(cve(1));
    await write({ judgements: 'First' });
    const { texts, lines } = await draft();
    await editor(await user()).issue();
    expect((await draft()).lines).toEqual([]);
    await write({ [`comment:${lines[0].id}`]: 'Late' }, texts.version);
    expect((await draft()).lines).toMatchObject([{ id: lines[0].id, isIn: true }]);
    expect((await write({ judgements: 'First, and more' }, texts.version)).status).toBe(409);
  });
});

describe('issuing', () => {
  test('only what was seen is issued', async () => {
    const { admin, add, write, preview } = await start();
    await write({ judgements: 'All is well.' });
    const seen = await preview();
    expect((await admin.post('/api/briefs', { ...seen, judgements: ['Other words'] })).status).toBe(409);
    await add(cve(1));
    expect((await admin.post('/api/briefs', seen)).body.error.message).toMatch(
      /has changed since you looked/,
    );
    expect((await admin.get('/api/briefs')).body.total).toBe(0);
  });

  test('a repeat, or two people at once, make one issue', async () => {
    const { admin, user, write, preview } = await start();
    const colleague = await user();
    await write({ judgements: 'All is well.' });
    const [mine, theirs] = [await preview(), await previewOf(colleague)];
    const send = () => admin.send('POST', '/api/briefs', mine, { 'idempotency-key': 'one' });
    const [first, repeat] = await Promise.all([send(), send()]);
    expect([first.status, repeat.body]).toEqual([200, first.body]);
    expect((await colleague.post('/api/briefs', theirs)).body.error.message).toBe(
      'Brief No. 1 has been issued already.',
    );
  });

  test('it is frozen, and the next draft goes on from it', async () => {
    const { admin, add, article, move, suggest, draft, issue } = await start();
    const subject = await article();
    await add(subject);
    await add(cve(1));
    await move((await draft()).lines[1].id, { isIn: false });
    const { body: issued } = await issue({ title: 'Board brief', judgements: '1. One\n\n- Two' });
    expect(issued).toMatchObject({ number: 1, title: 'Board brief', judgements: ['One', 'Two'] });
    await admin.patch(`/api/collections/geoArticles/${subject.id}`, { title: 'Changed' });
    expect((await admin.get('/api/briefs/1')).body).toEqual(issued);

    await suggest();
    expect(await draft()).toMatchObject({
      number: 2,
      from: issued.to,
      texts: { title: 'Board brief', judgements: '' },
      lines: [{ title: 'CVE-2031-1001', isIn: false }],
    });
  });

  test.each([
    ['restricted', (id) => ({ readers: [id] }), { readers: [] }],
    ['unpublished', () => ({ draft: true }), { draft: false }],
    ['marked above it', () => ({ tlp: 'RED' }), { tlp: 'AMBER' }],
  ])("an article's line is not in the issue while the article is %s", async (_, changeOf, undo) => {
    const { admin, add, article, issue } = await start();
    const subject = await article();
    await add(subject);
    await add(cve(1));
    const { body: issued } = await issue();
    const address = `/api/collections/geoArticles/${subject.id}`;
    await admin.patch(address, changeOf((await admin.get('/api/auth/session')).body.user.id));
    const { body } = await admin.get('/api/briefs/1');
    expect(body).toEqual({ ...issued, sections: issued.sections.slice(0, 1), withheld: 1 });
    expect(imprintOf(body)).toMatch(/; 1 line since removed$/);
    await admin.patch(address, undo);
    expect((await admin.get('/api/briefs/1')).body).toEqual(issued);
  });

  test.each(['restricted', 'purged'])('an article that is %s takes its reworded line along', async (fate) => {
    const { admin, db, add, article, draft, write, issue } = await start();
    const subject = await article({ title: 'Secret study' });
    await add(subject);
    const name = `wording:${(await draft()).lines[0].id}`;
    await write({ [name]: { title: 'Secret study, shortened', detail: '' } });
    await write({ [name]: { title: 'Secret study, refused', detail: '' } }, 1, 'other form');
    await issue({ [name]: { title: 'Secret, shorter', detail: '' } });
    const address = `/api/collections/geoArticles/${subject.id}`;
    if (fate === 'purged') {
      await admin.delete(address);
      await admin.delete(`/api/trash/geoArticles/${subject.id}`);
      expect(await db.selectFrom('brief_issue_articles').selectAll().execute()).toEqual([]);
    } else await admin.patch(address, { readers: [(await admin.get('/api/auth/session')).body.user.id] });

    expect(titlesOf((await admin.get('/api/briefs/1')).body)).toEqual([]);
    for (const table of ['settings', 'brief_issues', 'edits'] as const)
      expect(JSON.stringify(await db.selectFrom(table).selectAll().execute())).not.toContain('Secret');
  });

  test('what is too long, too strictly marked or a phone number is saved, but not issued', async () => {
    const { add, article, draft, issue } = await start();
    for (let index = 0; index < ISSUE_LIMITS.lines; index++) await add(cve(index));
    await add(await article({ tlp: 'RED' }));
    const comment = `comment:${(await draft()).lines[0].id}`;
    const { body } = await issue({
      judgements: 'Ring 020 7946 0333.',
      [comment]: 'x'.repeat(ISSUE_LIMITS.comment + 5),
    });
    expect(body.error.message).toBe(
      'Leave out 1 line: two pages hold 12. Leave out “Port study”, or mark the issue TLP:RED as that line is. ' +
        'Take the phone number 020 7946 0333 out of the key judgements. Shorten the comment on “CVE-2031-1000” by 5 characters.',
    );
  });

  test('a reader gets the issues within their ceiling, and no draft', async () => {
    const { user, issue } = await start();
    await issue();
    await issue({ tlp: 'RED' });
    const reader = await user('reader@example.com', 'reader');
    expect((await reader.get('/api/briefs')).body).toMatchObject({
      total: 1,
      items: [{ number: 1, lead: 'All is well.', mayWithdraw: false }],
    });
    const statuses = ['briefs/1', 'briefs/2', 'brief-draft'].map(
      async (path) => (await reader.get(`/api/${path}`)).status,
    );
    expect(await Promise.all(statuses)).toEqual([200, 404, 403]);
  });

  test('a withdrawn issue returns to the draft under its marking, and keeps its number', async () => {
    const { admin, user, add, write, issue, preview } = await start();
    await add(cve(1));
    await issue({ tlp: 'RED' });
    await write({ tlp: 'GREEN', judgements: 'Newer' });
    expect((await (await user()).delete('/api/briefs/1')).status).toBe(403);
    await admin.delete('/api/briefs/1');
    expect((await admin.get('/api/briefs/1')).status).toBe(404);
    const next = await preview();
    expect(next).toMatchObject({ number: 2, tlp: 'RED', judgements: ['All is well.', 'Newer'] });
    expect(titlesOf(next)).toEqual(['CVE-2031-1001']);
  });
});

describe('figures', () => {
  test('what we did is named at TLP:AMBER, only counted below it, and not counted twice', async () => {
    const { admin, app, create, earthquake, write, preview, issue, wait } = await start();
    await create('products', { vendor: 'Corvane', name: 'Gateway' });
    const entry = { vendor: 'Corvane', product: 'Gateway', name: '', description: '', ransomware: false };
    const days = { dateAdded: timestamp(-8 * DAY).slice(0, 10), dueDate: timestamp(-2 * DAY).slice(0, 10) };
    const rows = ['CVE-2031-1001', 'CVE-2031-1002'].map((key) => ({
      key,
      entry: { ...entry, ...days, cve: key },
    }));
    await replaceSet(app.platform, { name: 'kev', rows });
    await admin.patch('/api/vulnerabilities/CVE-2031-1001', { state: 'patched' });
    await admin.patch('/api/vulnerabilities/CVE-2031-1002', { state: 'affected' });
    const { id } = await earthquake();
    await admin.post('/api/incidents/bulk', { incidents: [{ id }], changes: { acknowledge: true } });
    await wait(1000);

    const { done, trends } = await preview();
    expect(done[0].examples[0]).toBe('M 6.7 earthquake');
    expect(done.slice(1)).toMatchObject([
      { count: 1, examples: [expect.stringMatching(/^CVE-2031-1001 in .*Gateway/)] },
      { count: 1, examples: [expect.stringMatching(/^CVE-2031-1002/)] },
    ]);
    expect(trends.find(({ id }) => id === 'exploited').weeks.map(({ count }) => count)).toEqual([
      0, 0, 0, 0, 0, 0, 2, 0,
    ]);
    await write({ tlp: 'GREEN' });
    expect((await issue()).body.done).toEqual(done.map((figure) => ({ ...figure, examples: [] })));
    expect((await preview()).done.map(({ count }) => count)).toEqual([0, 0, 1]);
  });

  test('a trend needs earlier weeks and a feed that runs, and has no weeks that have expired', async () => {
    const { admin, push, earthquake, preview, wait } = await start();
    await earthquake();
    expect((await preview()).trends).toEqual([]);
    await wait(7 * DAY);
    await push('ransomlook_news', { victim: 'One' }, { victim: 'Two', date: timestamp(-7 * DAY) });
    const latest = async () =>
      Object.fromEntries(
        (await preview()).trends.map(({ id, weeks }) => [id, weeks.slice(-2).map(({ count }) => count)]),
      );
    expect(await latest()).toEqual({ incidents: [1, 0], victims: [1, 1] });
    await push('scraped_events', { title: 'Tremor', level: 'minor', event_date: timestamp() });
    expect(await latest()).toEqual({ incidents: [1, 0], events: [1, 0], victims: [1, 1] });
    expect((await preview()).trends.map(({ weeks }) => weeks.length)).toEqual([8, 4, 8]);
    const retention = (await admin.get('/api/settings/retention')).body;
    await admin.send('PUT', '/api/settings/retention', { ...retention, scraped_events: 14 });
    expect((await latest()).events).toBeUndefined();
  });
});

describe('suggestions', () => {
  test('they hold the weightiest, once each, and no marketing', async () => {
    const { admin, push, article, earthquake, suggest, move, draft, preview } = await start();
    await earthquake();
    await article();
    await article({ title: 'Above the marking', tlp: 'RED' });
    await push(
      'cyber_news',
      { title: 'Harbour crane ransomware halts Port Averly', source: 'Wire' },
      { title: 'Port Averly halted by harbour crane ransomware', source: 'Review' },
      { title: 'Tessaline blocks exploitation of zero-day', source: 'Tessaline Blog' },
      { title: 'Ondrell named a Leader in the Magic Quadrant', source: 'Wire' },
      { title: 'Ondrell named a Leader in Magic Quadrant report', source: 'Review' },
      { title: 'Five tips for passwords', source: 'Wire' },
    );
    expect((await suggest(true)).body).toEqual({ added: 3, leftOut: 1 });
    expect(titlesOf(await preview())).toEqual([
      'M 6.7 earthquake',
      expect.stringMatching(/crane/),
      'Port study',
    ]);
    await move((await draft()).lines[0].id, { isIn: false });
    expect((await suggest()).body).toEqual({ added: 0, leftOut: 0 });

    const brief = async (period) => JSON.stringify((await admin.get(`/api/brief?period=${period}`)).body);
    expect(await brief('day')).toContain('+44 20 7946 0111');
    expect(await brief('week')).not.toMatch(/07700 900123|7946 0111|Contact|Tessaline|Ondrell/);
    expect(await brief('week')).toContain('Also concerns Auditor');
  });

  test("one product's flaws crowd out neither another's nor a supplier, and say how they stand", async () => {
    const { admin, app, create, push, suggest, preview } = await start();
    await create('suppliers', { name: 'Alderquay Freight' });
    for (const name of ['Gateway', 'Mailer']) await create('products', { vendor: 'Corvane', name });
    const days = { dateAdded: timestamp().slice(0, 10), dueDate: timestamp(-DAY).slice(0, 10) };
    const rows = ['Gateway', 'Gateway', 'Gateway', 'Mailer'].map((product, index) => {
      const entry = { vendor: 'Corvane', product, name: '', description: '', ransomware: index < 3 };
      return { key: cve(index).value, entry: { ...entry, ...days, cve: cve(index).value } };
    });
    // The first catalogue is history.
    const first = {
      key: 'CVE-2030-1000',
      entry: { ...rows[0].entry, cve: 'CVE-2030-1000', product: 'Other' },
    };
    await replaceSet(app.platform, { name: 'kev', rows: [first] });
    await replaceSet(app.platform, { name: 'kev', rows: [first, ...rows] });
    await push('ransomlook_news', { victim: 'Alderquay Freight', group: 'moth' });
    await admin.patch(`/api/vulnerabilities/${cve(3).value}`, { state: 'affected' });
    await suggest();
    expect((await preview()).sections[0].lines.slice(0, 3).map(({ detail }) => detail)).toEqual([
      'Concerns our supplier Alderquay Freight',
      'Concerns our Corvane Gateway · Not assessed · Overdue',
      'Concerns our Corvane Mailer · Affected · Overdue',
    ]);
  });

  test('those of an earlier day give way to what has happened since, unless someone has touched them', async () => {
    const { article, earthquake, suggest, move, write, draft, preview, wait } = await start();
    for (let index = 0; index < 20; index++) await article({ title: `Study ${index}` });
    await suggest(true);
    const [commented, moved, leftOut] = (await draft()).lines.filter(({ isIn }) => isIn).reverse();
    await write({ [`comment:${commented.id}`]: 'Ours' });
    await move(moved.id, { section: 'world' });
    await move(leftOut.id, { isIn: false });
    await suggest();
    expect((await draft()).staleSince).toBeUndefined();
    expect(titlesOf(await preview())).toHaveLength(ISSUE_LIMITS.lines);

    await wait(3 * DAY);
    await earthquake();
    expect((await draft()).staleSince.slice(0, 10)).toBe(timestamp(-3 * DAY).slice(0, 10));
    expect((await suggest()).body).toEqual({ added: 1, leftOut: 1 });
    const titles = titlesOf(await preview());
    expect(titles).toHaveLength(ISSUE_LIMITS.lines);
    expect(titles).toEqual(expect.arrayContaining(['M 6.7 earthquake', commented.title, moved.title]));
    expect(titles).not.toContain(leftOut.title);
    const { lines, staleSince, texts } = await draft();
    expect([lines.length, staleSince, texts[`comment:${commented.id}`]]).toEqual([21, undefined, 'Ours']);
  });

  test("an earlier issue's incident returns only if it is raised again, and without its comment", async () => {
    const { earthquake, aftershock, suggest, issue, draft, preview, wait } = await start();
    await earthquake();
    await suggest(true);
    await issue({ [`comment:${(await draft()).lines[0].id}`]: 'It is over.' });
    await wait(HOUR);
    await aftershock(3.1, 'minor');
    await suggest();
    expect(titlesOf(await preview())).toEqual([]);
    await aftershock(6.4);
    await suggest();
    expect((await preview()).sections).toMatchObject([
      { lines: [{ title: 'M 6.7 earthquake', comment: '' }] },
    ]);
  });

  test("they never crowd out people's own lines", async () => {
    const { add, article, suggest } = await start();
    for (let index = 1; index < ISSUE_LIMITS.lines; index++) await add(cve(index));
    for (const title of ['One', 'Two', 'Three']) await article({ title });
    expect((await suggest(true)).body).toEqual({ added: 1, leftOut: 2 });
    await article();
    expect((await suggest(true)).body).toEqual({ added: 0, leftOut: 0 });
  });

  test.skipIf(capturesAreMissing())("on real captures, they are news and not the vendors' own", async () => {
    const { admin, suggest, draft, issue } = await start();
    const upstream = await startUpstream();
    for (const name of ['BleepingComputer', 'CrowdStrike', 'Proofpoint']) {
      const url = upstream.serve(
        `/${name}`,
        readCapture(`sources/news-cyber/${name.toLowerCase()}-2025-07-24.xml`),
      );
      const { body } = await admin.post('/api/sources', { name, kind: 'rss', url, collection: 'cyber_news' });
      await admin.post(`/api/sources/${body.id}/run`);
    }
    await suggest();
    const titles = (await draft()).lines.map(({ title }) => title);
    expect(titles.join('\n')).toContain('SharePoint');
    expect(titles.filter((title) => /^(CrowdStrike|Proofpoint)/.test(title))).toEqual([]);
    expect((await issue()).status).toBe(200);
  });
});
