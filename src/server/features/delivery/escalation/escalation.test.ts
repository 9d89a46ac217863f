import { expect, test } from 'vitest';
import { DAY, HOUR, MINUTE } from '#server/platform/time.ts';
import { advanceClock } from '#server/testing/clock.ts';
import { choose } from '#server/testing/delivery.ts';
import { withPlant } from '#server/testing/routing.ts';
import { setDisabled } from '../../accounts/index.ts';
import { queueEscalations } from './escalate.ts';

const [ANA, BEN] = ['ana@example.com', 'ben@example.com'];
const CHAINS = '/api/escalation-chains';
const person = ({ id }, afterMinutes = 15) => ({ kind: 'person', id, afterMinutes });
const channel = ({ id }, afterMinutes = 15) => ({ kind: 'channel', id, afterMinutes });

/** Ana after 15 minutes, and Ben 15 later. Nobody gets ordinary alerts, so each mail is an escalation. */
async function withChain(settings = {}) {
  const portal = await withPlant();
  const { admin, user, deliver, recipients } = portal;
  const [ana, ben] = [await user(ANA), await user(BEN)];
  for (const client of [admin, ana, ben]) await choose(client, { alerts: 'none' });
  const steps = [person(ana), person(ben)];
  const { body: chain } = await admin.post(CHAINS, { name: 'People', steps, ...settings });
  return {
    ...portal,
    ana,
    ben,
    chain,
    async toldAfter(minutes) {
      await deliver(minutes * MINUTE);
      return recipients();
    },
    async handle(changes) {
      const incidents = (await admin.get('/api/incidents')).body.items.map(({ id }) => ({ id }));
      expect((await admin.post('/api/incidents/bulk', { incidents, changes })).status).toBe(200);
    },
  };
}

test('an incident that nobody acknowledges goes to each step in turn, once', async () => {
  const { quake, toldAfter, deliver, mailbox } = await withChain();
  await quake();
  expect(await toldAfter(14)).toEqual([]);
  await deliver(2 * MINUTE);
  expect(mailbox.mails.splice(0)).toMatchObject([
    {
      recipients: [ANA],
      subject: 'Watchfloor: Not acknowledged: Severe earthquake near a site; 1 incident escalated',
    },
  ]);
  expect([await toldAfter(13), await toldAfter(3), await toldAfter(600)]).toEqual([[], [BEN], []]);
});

test.each([{ acknowledge: true }, { note: 'Calling the plant' }, { status: 'dismissed' }])(
  '%j stops the chain',
  async (changes) => {
    const { quake, toldAfter, handle } = await withChain();
    await quake();
    expect(await toldAfter(16)).toEqual([ANA]);
    await handle(changes);
    expect(await toldAfter(50)).toEqual([]);
  },
);

test('replicas that look at the same moment queue a step once, and it says since when it has waited', async () => {
  const portal = await withChain();
  await portal.admin.patch('/api/channels/email', { ceiling: 'AMBER' });
  await portal.quake();
  advanceClock(16 * MINUTE);
  await Promise.all(Array.from({ length: 4 }, () => queueEscalations(portal)));
  await portal.deliver();
  expect(portal.mailbox.mails).toMatchObject([
    {
      recipients: [ANA],
      text: expect.stringMatching(/Quake in Osaka\nWaiting since .*UTC.*\nSevere: M 6.7/),
    },
  ]);
});

test('aftershocks neither put a step off nor repeat it', async () => {
  const { quake, toldAfter } = await withChain();
  await quake();
  expect(await toldAfter(10)).toEqual([]);
  await quake({ id: 'second', magnitude: 6.4 });
  expect(await toldAfter(6)).toEqual([ANA]);
  await quake({ id: 'third', magnitude: 6.3 });
  expect([await toldAfter(11), await toldAfter(5), await toldAfter(50)]).toEqual([[], [BEN], []]);
});

test('an acknowledged incident that worsens starts from the top', async () => {
  const { admin, quake, toldAfter, handle } = await withChain();
  await quake();
  expect(await toldAfter(16)).toEqual([ANA]);
  await handle({ acknowledge: true });
  await admin.patch('/api/collections/scraped_events/main', { level: 'extreme' });
  expect([await toldAfter(14), await toldAfter(2)]).toEqual([[], [ANA]]);
});

test('an incident that worsens unanswered keeps its place, and those before hear that it is extreme', async () => {
  const { admin, quake, toldAfter } = await withChain();
  await quake();
  expect([await toldAfter(16), await toldAfter(10)]).toEqual([[ANA], []]);
  await admin.patch('/api/collections/scraped_events/main', { level: 'extreme' });
  expect([await toldAfter(6), await toldAfter(16), await toldAfter(50)]).toEqual([[BEN], [ANA], []]);
});

test.each([
  ['an extreme shock', 0, { level: 'extreme', magnitude: 7.4 }],
  ['a severe shock two days later', 2 * 24 * 60, { magnitude: 6.4 }],
])('at the end of the chain, %s starts it again', async (_, minutes, fields) => {
  const { quake, toldAfter } = await withChain();
  await quake();
  expect([await toldAfter(16), await toldAfter(16), await toldAfter(minutes)]).toEqual([[ANA], [BEN], []]);
  await quake({ id: 'second', ...fields });
  expect([await toldAfter(14), await toldAfter(2), await toldAfter(16), await toldAfter(50)]).toEqual([
    [],
    [ANA],
    [BEN],
    [],
  ]);
});

test('once an earthquake is acknowledged, a second source is not escalated, but a severe aftershock is', async () => {
  const { quake, toldAfter, handle } = await withChain();
  const event_date = new Date().toISOString();
  await quake({ event_date });
  await handle({ acknowledge: true });
  await quake({ id: 'copy', source: 'Another source', event_date });
  expect(await toldAfter(50)).toEqual([]);
  await quake({ id: 'second', magnitude: 6.4 });
  expect([await toldAfter(14), await toldAfter(2)]).toEqual([[], [ANA]]);
});

test.each([
  ['moderate', {}, { level: 'moderate' }],
  ['unverified', {}, { unverified: true }],
  ['below the chain’s level', { lowestLevel: 'extreme' }, {}],
  ['of another kind', { watchKinds: ['suppliers'] }, {}],
  ['in another country', { countries: ['PE'] }, {}],
])('an incident that is %s is not escalated', async (_, settings, fields) => {
  const { quake, toldAfter } = await withChain(settings);
  await quake(fields);
  expect(await toldAfter(50)).toEqual([]);
});

test('a step that cannot be reached gives its turn to the next', async () => {
  const { admin, quake, toldAfter, db } = await withChain();
  await setDisabled(db, ANA, true);
  expect((await admin.get(CHAINS)).body.items[0].steps).toMatchObject([
    { name: ANA, problem: 'The account is disabled.' },
    { name: BEN, problem: null },
  ]);
  await quake();
  expect(await toldAfter(16)).toEqual([BEN]);
});

test('after a long stop, the steps still come one at a time', async () => {
  const { quake, toldAfter } = await withChain();
  await quake();
  expect([await toldAfter(3 * 24 * 60), await toldAfter(14), await toldAfter(2)]).toEqual([[ANA], [], [BEN]]);
});

test('someone in two chains is told once, and an edit repeats nothing', async () => {
  const { admin, ana, ben, chain, quake, toldAfter } = await withChain();
  await admin.post(CHAINS, { name: 'Japan', countries: ['JP'], steps: [person(ana)] });
  await quake();
  expect(await toldAfter(16)).toEqual([ANA]);
  await admin.patch(`${CHAINS}/${chain.id}`, { steps: [person(ben, 10), person(ana, 1)] });
  expect([await toldAfter(5), await toldAfter(10), await toldAfter(50)]).toEqual([[], [BEN], []]);
});

test('a new chain leaves old incidents alone', async () => {
  const { admin, ana, chain, quake, toldAfter } = await withChain();
  await admin.delete(`${CHAINS}/${chain.id}`);
  await quake();
  await toldAfter((2 * DAY) / MINUTE);
  expect((await admin.post(CHAINS, { name: 'New', steps: [person(ana)] })).status).toBe(201);
  expect(await toldAfter(50)).toEqual([]);
});

test('an escalation that waits for a retry is dropped once someone acknowledges', async () => {
  const { quake, toldAfter, handle, mailbox, deliveries } = await withChain();
  await quake();
  mailbox.isBusy = true;
  await toldAfter(16);
  mailbox.isBusy = false;
  await handle({ acknowledge: true });
  expect(await toldAfter(1)).toEqual([]);
  expect(await deliveries()).toMatchObject([{ topic: 'escalations', status: 'dropped', attempts: 2 }]);
});

test('a channel gets an escalation whatever its filter, apart from new alerts, and then its correction', async () => {
  const { admin, chain, addHook, quake, deliver } = await withChain();
  const [amber, green] = [await addHook('webhook', 'AMBER'), await addHook('webhook')];
  for (const { id } of [amber, green]) await admin.patch(`/api/channels/${id}`, { watchKinds: ['keywords'] });
  await admin.patch(`${CHAINS}/${chain.id}`, { steps: [channel(amber), channel(green)] });
  await quake();
  await deliver(HOUR / 2);
  await deliver(HOUR / 2);
  await admin.delete('/api/collections/scraped_events/main');
  await deliver();

  const escalation = { type: 'escalations', count: 0, alerts: [] };
  expect(amber.posts.map(({ body }) => JSON.parse(body))).toMatchObject([
    { ...escalation, escalated: { count: 1, alerts: [{ title: 'Quake in Osaka' }] } },
    { type: 'corrections' },
  ]);
  expect(JSON.parse(green.posts[0].body)).toMatchObject({
    ...escalation,
    escalated: { omitted: 1, alerts: [], incidents: [{ summary: 'Severe earthquake near a site' }] },
  });
});

test('a chain refuses steps that could never be told, merges edits by field, and is audited', async () => {
  const { admin, user, ana, ben, chain } = await withChain();
  const reader = await user('reader@example.com', 'reader');
  for (const [steps, words] of [
    [[], 'at least one'],
    [[person(ana, 0)], 'whole number of minutes'],
    [[person(ana), person(ana)], 'in the chain already'],
    [[person(reader)], 'A reader sees no alerts'],
    [[person({ id: 'nobody' })], 'does not exist'],
    [[channel({ id: 'email' })], 'choose one'],
  ]) {
    const { status, body } = await admin.post(CHAINS, { name: 'Bad', steps });
    expect([status, body.error.message]).toEqual([400, expect.stringContaining(words)]);
  }

  const edit = async (changes) =>
    (await admin.patch(`${CHAINS}/${chain.id}`, { ...changes, version: 1 })).status;
  expect(await edit({ steps: [person(ben, 5)] })).toBe(200);
  expect(await edit({ name: 'Duty' })).toBe(200);
  expect(await edit({ steps: [person(ana, 5)] })).toBe(409);
  expect(JSON.stringify((await admin.get('/api/audit')).body)).toContain(`→ after 5 minutes, ${BEN}`);
  expect((await ben.get('/api/notifications')).body.chains).toEqual(['Duty']);
  expect((await ana.get('/api/notifications')).body.chains).toEqual([]);

  const again = () =>
    admin.send(
      'POST',
      CHAINS,
      { name: 'Twice', steps: [person(ana)] },
      { 'idempotency-key': 'one request, sent twice' },
    );
  expect((await again()).body.id).toBe((await again()).body.id);
  expect((await admin.get(CHAINS)).body.total).toBe(2);
});

test('each step is one line in the log of the incident, which it leaves unacknowledged', async () => {
  const { admin, quake, toldAfter, deliveries } = await withChain();
  await quake();
  await quake({ id: 'second', magnitude: 6.4 });
  expect([await toldAfter(16), await toldAfter(16)]).toEqual([[ANA], [BEN]]);
  const [{ log, acknowledged }] = (await admin.get('/api/incidents')).body.items;
  expect(log.filter(({ kind }) => kind !== 'raised')).toMatchObject([
    { kind: 'escalation', by: '', text: `Escalated to ${ANA}` },
    { kind: 'escalation', by: '', text: `Escalated to ${BEN}` },
  ]);
  expect(acknowledged).toBeNull();
  expect((await deliveries())[0].outcome).toBe('1 incident escalated; details withheld by the TLP ceiling');
});

test('the first chain sends one message for a backlog, and only about its last day', async () => {
  const { admin, ana, chain, quake, deliver, toldAfter, mailbox } = await withChain();
  await admin.delete(`${CHAINS}/${chain.id}`);
  for (const [round, wait] of [2 * DAY, HOUR].entries()) {
    for (const number of [1, 2, 3])
      await quake({
        id: `${round}-${number}`,
        title: `Blaze ${round}-${number}`,
        category: 'Fire',
        magnitude: undefined,
      });
    await deliver(wait);
  }
  await admin.post(CHAINS, { name: 'First', steps: [person(ana)] });
  await deliver();
  expect(mailbox.mails.splice(0)).toMatchObject([
    { subject: expect.stringMatching(/; 3 incidents escalated$/) },
  ]);
  expect(await toldAfter(50)).toEqual([]);
});

test.each([
  { tier: 3, lowestLevel: 'severe' },
  { tier: 2, lowestLevel: 'extreme' },
])('raising a supplier from tier $tier escalates only its later claims', async ({ tier, lowestLevel }) => {
  const { admin, toldAfter } = await withChain({ lowestLevel });
  const claim = (group) => admin.post('/api/collections/ransomlook_news', { victim: 'Alderquay', group });
  await admin.post('/api/collections/suppliers', { id: 'a', name: 'Alderquay', tier });
  await claim('Paper Moth');
  expect(await toldAfter(60)).toEqual([]);

  await admin.patch('/api/collections/suppliers/a', { tier: 1 });
  expect((await admin.get('/api/incidents')).body.items).toMatchObject([{ level: 'extreme' }]);
  expect(await toldAfter(60)).toEqual([]);
  await claim('Tin Heron');
  expect([await toldAfter(14), await toldAfter(2)]).toEqual([[], [ANA]]);
});

test('a chain that is under way goes on when the tier is raised', async () => {
  const { admin, toldAfter } = await withChain();
  await admin.post('/api/collections/suppliers', { id: 'a', name: 'Alderquay', tier: 2 });
  await admin.post('/api/collections/ransomlook_news', { victim: 'Alderquay', group: 'Paper Moth' });
  expect(await toldAfter(16)).toEqual([ANA]);
  await admin.patch('/api/collections/suppliers/a', { tier: 1 });
  expect([await toldAfter(16), await toldAfter(60)]).toEqual([[BEN], []]);
});

test('a chain that a lower tier has stopped does not start again when the tier is raised', async () => {
  const { admin, toldAfter } = await withChain();
  await admin.post('/api/collections/suppliers', { id: 'a', name: 'Alderquay', tier: 2 });
  await admin.post('/api/collections/ransomlook_news', { victim: 'Alderquay', group: 'Paper Moth' });
  expect(await toldAfter(16)).toEqual([ANA]);
  for (const tier of [4, 2, 1]) {
    await admin.patch('/api/collections/suppliers/a', { tier });
    expect(await toldAfter(60), `tier ${tier}`).toEqual([]);
  }
});
