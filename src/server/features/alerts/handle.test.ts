import { sql } from 'kysely';
import { expect, test } from 'vitest';
import { ADMIN_EMAIL, startPortal } from '#server/testing/portal.ts';
import { withFeed } from '#server/testing/sources.ts';
import { alertOnTroubledSources } from './reconcile.ts';

const BEN = 'ben@example.com';
const ALERTS = '/api/collections/alerts';
const PLACE = { latitude: 6.45, longitude: 3.39 };

async function withAlerts() {
  const portal = await startPortal();
  const { admin } = portal;
  await admin.post('/api/collections/sites', { id: 'depot', name: 'Depot', ...PLACE });
  for (const [title, level] of [
    ['Flood', 'extreme'],
    ['Strike', 'severe'],
  ]) {
    await admin.post('/api/collections/scraped_events', { id: title, title, level, ...PLACE });
  }
  const alerts = async (query = '') => (await admin.get(`${ALERTS}?${query}`)).body.items;
  const [flood, strike] = await alerts();
  const audited = async () =>
    (await admin.get('/api/audit?area=alert')).body.items
      .map(({ who, action, target }) => `${who} ${action} ${target}`)
      .reverse();
  return {
    ...portal,
    ben: await portal.user(BEN),
    alerts,
    flood,
    strike,
    path: `${ALERTS}/${flood.id}`,
    audited,
  };
}

test('notes written to one version are all kept, with their authors, and are found by the filter', async () => {
  const { admin, ben, alerts, flood, path } = await withAlerts();
  await admin.patch(path, { note: 'Called the depot', version: 1 });
  await ben.patch(path, { note: 'Road is shut', version: 1 });
  expect(await alerts('q=called')).toEqual([
    {
      ...flood,
      version: 3,
      handledBy: BEN,
      acknowledged: { by: ADMIN_EMAIL, at: expect.any(String) },
      note: 'Road is shut',
      log: [
        { at: expect.any(String), by: ADMIN_EMAIL, text: 'Called the depot' },
        { at: expect.any(String), by: BEN, text: 'Road is shut' },
      ],
    },
  ]);
});

test.each([
  ['empties the note', () => ({ note: '' })],
  ['empties the log', () => ({ log: [] })],
  ['sends the alert back as it is', (_, latest) => latest],
  ['sends the alert back as it was', (earlier) => earlier],
])('a write that %s changes nothing', async (_, bodyOf) => {
  const { admin, ben, path } = await withAlerts();
  const { body: earlier } = await admin.patch(path, { note: 'Called the depot' });
  const { body: latest } = await ben.patch(path, { note: 'Road is shut' });
  expect((await admin.patch(path, bodyOf(earlier, latest))).body).toEqual(latest);
});

test('a repeated request adds its note once, and a new request adds the same words again', async () => {
  const { admin, ben, flood, path } = await withAlerts();
  const note = { note: 'No answer' };
  const patch = (key) => admin.send('PATCH', path, note, { 'idempotency-key': key });
  const bulk = (key) =>
    admin.send('POST', '/api/alerts/bulk', { ids: [flood.id], changes: note }, { 'idempotency-key': key });
  await patch('first');
  await bulk('second');
  await ben.patch(path, { note: 'Try the mobile' });
  await bulk('second');
  const { body } = await patch('first');
  expect(body.log.map(({ text }) => text)).toEqual(['No answer', 'No answer', 'Try the mobile']);
});

test('changes to different fields merge, and a clash on one alert saves nothing on any', async () => {
  const { admin, ben, alerts, flood, strike } = await withAlerts();
  const path = `${ALERTS}/${strike.id}`;
  await ben.patch(path, { status: 'confirmed', version: 1 });
  const merged = await admin.patch(path, { status: 'open', assignee: BEN, version: 1 });
  expect(merged.body).toMatchObject({ status: 'confirmed', assignee: BEN, version: 3 });

  const clash = await admin.post('/api/alerts/bulk', {
    ids: [flood.id, strike.id],
    changes: { status: 'dismissed', note: 'Not ours' },
    versions: { [flood.id]: 1, [strike.id]: 1 },
  });
  expect(clash).toMatchObject({
    status: 409,
    body: { error: { fields: ['status'], current: { id: strike.id } } },
  });
  expect(await alerts()).toEqual([flood, merged.body]);
});

test('an undo leaves the alerts on which a colleague has changed that field, even back again', async () => {
  const { admin, ben, alerts, flood, strike, path } = await withAlerts();
  const ids = [flood.id, strike.id];
  await admin.post('/api/alerts/bulk', { ids, changes: { status: 'dismissed' } });
  for (const status of ['open', 'dismissed']) await ben.patch(path, { status });
  await ben.patch(`${ALERTS}/${strike.id}`, { note: 'Agreed' });

  const versions = { [flood.id]: 2, [strike.id]: 2 };
  await admin.post('/api/alerts/bulk', { ids, changes: { status: 'open' }, versions, isUndo: true });
  expect(await alerts()).toMatchObject([
    { title: 'Strike', status: 'open', note: 'Agreed' },
    { title: 'Flood', status: 'dismissed' },
  ]);
});

test('a note on alerts that went with their watch is refused', async () => {
  const { admin, ben, flood } = await withAlerts();
  await ben.delete('/api/collections/sites/depot');
  expect(
    await admin.post('/api/alerts/bulk', { ids: [flood.id], changes: { note: 'Called' } }),
  ).toMatchObject({
    status: 404,
    body: { error: { message: expect.stringContaining('no longer exists') } },
  });
});

test('an assigned alert is counted after its event ends, until it is closed', async () => {
  const { admin, ben, alerts, path } = await withAlerts();
  await admin.patch(path, { assignee: BEN });
  for (const id of ['Flood', 'Strike'])
    await admin.patch(`/api/collections/scraped_events/${id}`, { ended: true });
  expect(await alerts('status=open&quiet=false')).toMatchObject([{ title: 'Flood', condition: 'ended' }]);
  expect((await ben.patch(path, { status: 'dismissed' })).body.quiet).toBe('ended');
});

test('only its assignee can mark an alert as seen', async () => {
  const { admin, ben, path } = await withAlerts();
  await admin.patch(path, { assignee: BEN });
  expect((await admin.patch(path, { seen: true })).body.handedOverBy).toBe(ADMIN_EMAIL);
  expect((await ben.patch(path, { seen: true })).body.handedOverBy).toBeNull();
});

test("a source's alert cannot be assigned to someone who cannot see it", async () => {
  const { admin, user, source, db } = await withFeed('not a feed');
  await user(BEN);
  await source.run();
  await alertOnTroubledSources(db);
  const [{ id }] = (await admin.get(ALERTS)).body.items;
  expect((await admin.patch(`${ALERTS}/${id}`, { assignee: BEN })).body.error.problems).toEqual([
    { field: 'assignee', message: `${BEN} cannot see alerts about sources` },
  ]);
});

test('handling an alert and drafting from one are audited in words, once each', async () => {
  const { admin, ben, strike, path, audited } = await withAlerts();
  for (let time = 0; time < 2; time++) {
    await ben.patch(path, { status: 'dismissed', assignee: BEN, note: 'Not ours' });
    await admin.post(`/api/alerts/${strike.id}/advisory`);
  }
  expect(await audited()).toEqual([
    `${BEN} Changed an alert “Flood”, for “Depot”; Status: “open” → “dismissed”; Assigned to: none → “${BEN}”; Note added: “Not ours”`,
    `${ADMIN_EMAIL} Drafted an advisory from an alert “Strike”, for “Depot”; Status: “open” → “confirmed”`,
  ]);
});

test('no draft stays if its alert cannot be changed', async () => {
  const { admin, alerts, flood, strike, db } = await withAlerts();
  await sql`create unique index refuses_a_second_draft on alerts (status) where status = 'confirmed'`.execute(
    db,
  );
  await admin.patch(`${ALERTS}/${strike.id}`, { status: 'confirmed' });

  expect((await admin.post(`/api/alerts/${flood.id}/advisory`)).status).toBe(500);
  expect((await admin.get('/api/collections/advisoryArticles')).body.total).toBe(0);
  expect(await alerts('status=open')).toEqual([flood]);
});

test('after its draft is deleted, two requests at once make one new draft', async () => {
  const { admin, ben, flood } = await withAlerts();
  const draft = (client) => client.post(`/api/alerts/${flood.id}/advisory`);
  await admin.delete(`/api/collections/advisoryArticles/${(await draft(admin)).body.advisoryId}`);
  const [{ body }] = await Promise.all([draft(admin), draft(ben)]);
  expect((await admin.get('/api/collections/advisoryArticles')).body.items).toMatchObject([
    { id: body.advisoryId },
  ]);
});

test.each(['open', 'confirmed'])(
  'an alert that was %s, and has worsened since it was read, is not dismissed unseen',
  async (status) => {
    const { admin, strike } = await withAlerts();
    const path = `${ALERTS}/${strike.id}`;
    const { version } = (await admin.patch(path, { status })).body;
    await admin.patch('/api/collections/scraped_events/Strike', { level: 'extreme' });

    const { error } = (await admin.patch(path, { status: 'dismissed', version })).body;
    expect(error).toMatchObject({
      message: expect.stringMatching(
        /Strike. has worsened meanwhile, and is now extreme\. Nothing was saved/,
      ),
      current: { status: 'open' },
    });
    expect((await admin.patch(path, { note: 'Called the depot', version })).status).toBe(200);
    const { body } = await admin.patch(path, { status: 'dismissed', version: error.current.version });
    expect(body.status).toBe('dismissed');
  },
);
