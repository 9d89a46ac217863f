import { expect, test } from 'vitest';
import { HOUR, MINUTE } from '#server/platform/time.ts';
import { choose, withDelivery } from '#server/testing/delivery.ts';
import { ADMIN_EMAIL } from '#server/testing/portal.ts';
import { startUpstream } from '#server/testing/upstream.ts';
import { raiseHeldAlerts } from '../alerts/index.ts';

const BEN = 'ben@example.com';
const PLACE = { latitude: 6.45, longitude: 3.39 };
const FLOOD = '/api/collections/scraped_events/flood';

async function withFlood() {
  const portal = await withDelivery();
  const { admin, mailbox } = portal;
  await admin.patch('/api/channels/email', { ceiling: 'AMBER' });
  await admin.post('/api/collections/sites', { id: 'depot', name: 'Depot', ...PLACE });
  const alert = async () => (await admin.get('/api/collections/alerts')).body.items[0];
  return {
    ...portal,
    alert,
    report: () =>
      admin.post('/api/collections/scraped_events', {
        id: 'flood',
        title: 'Flood',
        level: 'severe',
        ...PLACE,
      }),
    handle: async (changes, client = admin) =>
      client.patch(`/api/collections/alerts/${(await alert()).id}`, changes),
    /** Those that came since it was last asked. */
    mails: () =>
      mailbox.mails
        .splice(0)
        .map(({ recipients, subject }) => `${recipients}: ${subject}`)
        .sort(),
  };
}

const typesOf = ({ posts }) => posts.map(({ body }) => JSON.parse(body).type);
const correctionTo = (email) => `${email}: Watchfloor: Correction: 1 alert withdrawn (TLP:AMBER): Flood`;

test.each([
  ['becomes minor', { level: 'minor' }, { level: 'severe' }],
  ['ends', { ended: true }, { ended: false }],
])('an event that %s and comes back notifies again, but only once while it wavers', async (_, down, up) => {
  const { admin, addHook, report, alert, deliver, db } = await withFlood();
  const { posts } = await addHook('webhook');
  await report();
  await deliver();
  for (let round = 0; round < 3; round++) {
    for (const changes of [down, up]) {
      await admin.patch(FLOOD, changes);
      await deliver();
    }
    expect(await alert()).toMatchObject({ status: 'open', quiet: null });
    expect(posts).toHaveLength(2);
  }

  await deliver(7 * HOUR);
  await raiseHeldAlerts(db);
  await deliver();
  expect(posts).toHaveLength(3);
});

test('an alert that is withdrawn before its message leaves is not sent, and not corrected', async () => {
  const { admin, addHook, report, deliver, mails } = await withFlood();
  const hook = await addHook('webhook');
  await report();
  await admin.delete(FLOOD);
  await deliver();
  expect(hook.posts).toEqual([]);
  expect(mails()).toEqual([]);
});

test('a correction goes once to those who were told, and not to those still waiting or new', async () => {
  const { admin, user, addHook, report, deliver, mails } = await withFlood();
  const [told, down] = [await addHook('webhook'), await addHook('webhook')];
  await choose(await user('daily@example.com'), { alerts: 'daily' });
  const ben = await user(BEN);
  down.status = 503;
  await report();
  await deliver();
  expect(mails()).toHaveLength(2);

  down.status = 200;
  const added = await addHook('webhook');
  await user('newcomer@example.com');
  await choose(ben, { alerts: 'none' });
  await admin.patch(FLOOD, { latitude: 40 });
  await deliver();
  await admin.delete(FLOOD);
  await admin.delete('/api/collections/sites/depot');
  await deliver(4 * HOUR);

  expect(typesOf(told)).toEqual(['alerts', 'corrections']);
  expect(typesOf(down)).toEqual(['alerts']);
  expect(typesOf(added)).toEqual([]);
  expect(mails()).toEqual([correctionTo(ADMIN_EMAIL), correctionTo(BEN)]);
});

test.each([
  ['a daily summary', { alerts: 'daily' }],
  ['a Daily Brief', { alerts: 'none', brief: true }],
])('an alert in %s is corrected', async (_, choices) => {
  const { admin, report, deliver, mails } = await withFlood();
  await choose(admin, choices);
  await report();
  await deliver();
  await deliver(4 * HOUR);
  expect(mails()).toHaveLength(1);
  await admin.delete(FLOOD);
  await deliver();
  expect(mails()).toEqual([correctionTo(ADMIN_EMAIL)]);
});

test('in every format a correction says why, or only counts if alerts are above the ceiling', async () => {
  const { admin, addHook, report, alert, deliver, mailbox } = await withFlood();
  const [amber, green] = [[], []];
  for (const kind of ['webhook', 'slack', 'teams']) {
    amber.push(await addHook(kind, 'AMBER'));
    green.push(await addHook(kind));
  }
  await report();
  await deliver();
  await admin.delete('/api/collections/sites/depot');
  await deliver();

  for (const { posts } of amber) expect(posts[1].body).toMatch(/withdrawn.*Flood.*The watch was deleted\./);
  expect(mailbox.mails[1].text).toContain(
    'Withdrawn. The watch was deleted. It had said: Flood, 0 km from Depot',
  );
  for (const { posts } of green) {
    expect(posts[1].body).toMatch(/1 alert withdrawn|"withdrawn":{"count":1,"omitted":1,"alerts":\[\],/);
    expect(posts[1].body).not.toMatch(/flood|depot|deleted/i);
  }
  expect(JSON.parse(amber[0].posts[1].body)).toMatchObject({
    type: 'corrections',
    count: 0,
    alerts: [],
    withdrawn: { count: 1, omitted: 0, alerts: [{ id: (await alert()).id, quiet: 'withdrawn' }] },
  });
});

test('an alert that is withdrawn while its message is on the way is corrected', async () => {
  const { admin, report, deliver } = await withFlood();
  let requests = 0;
  const url = (await startUpstream()).serve('/hook', async (_, response) => {
    if (++requests === 1) await admin.delete('/api/collections/sites/depot');
    response.end();
  });
  await admin.patch('/api/channels/email', { enabled: false });
  await admin.post('/api/channels', { kind: 'webhook', name: 'Slow', url });
  await report();
  await deliver();
  await deliver();
  expect((await admin.get('/api/deliveries')).body.items).toMatchObject([
    { topic: 'corrections', status: 'sent' },
    { topic: 'alerts', status: 'sent' },
  ]);
});

test('an alert that is back is told again, and a correction that had not left never does', async () => {
  const { admin, addHook, report, deliver } = await withFlood();
  const [quick, down] = [await addHook('webhook'), await addHook('webhook')];
  await report();
  await deliver();
  down.status = 503;
  await admin.patch('/api/collections/sites/depot', { latitude: 40 });
  await deliver();
  down.status = 200;
  down.posts.length = 0;
  await admin.patch('/api/collections/sites/depot', PLACE);
  await deliver(MINUTE);
  expect(typesOf(quick)).toEqual(['alerts', 'corrections', 'alerts']);
  expect(typesOf(down)).toEqual(['alerts']);
});

test('an assignee is mailed, unless they took the alert themselves or it was taken back in time', async () => {
  const { user, report, handle, alert, deliver, mails, mailbox } = await withFlood();
  const ben = await user(BEN);
  await choose(ben, { alerts: 'none' });
  await report();
  await deliver();
  mails();

  await handle({ assignee: BEN }, ben);
  await deliver();
  for (const assignee of [null, BEN, null]) await handle({ assignee });
  await deliver();
  expect(mails()).toEqual([]);

  await handle({ assignee: BEN });
  await deliver();
  expect(mailbox.mails[0].text).toContain(
    `From ${ADMIN_EMAIL}. Severe: Flood, 0 km from Depot\nhttp://portal.example/alerts/${(await alert()).id}?via=message`,
  );
  expect(mails()).toEqual([
    `${BEN}: Watchfloor: Severe event near a site; 1 alert assigned to you (TLP:AMBER): Flood`,
  ]);
});

test.each([
  ['severe', 'alerts'],
  ['moderate', 'corrections'],
])('an event that wavers in a watched country, and stays %s, is not told each time', async (level, last) => {
  const { admin, addHook, report, alert, deliver, db } = await withFlood();
  await admin.delete('/api/collections/sites/depot');
  await admin.post('/api/collections/countries', { country: 'NG' });
  const hook = await addHook('webhook', 'AMBER');
  await report();
  await deliver();
  for (const next of ['moderate', 'severe', 'moderate', 'severe', 'moderate', level]) {
    await admin.patch(FLOOD, { level: next });
    await deliver();
    expect((await alert()).quiet).toBe(next === 'severe' ? null : 'withdrawn');
  }
  expect(typesOf(hook)).toEqual(['alerts', 'corrections', 'alerts']);
  expect(hook.posts[1].body).toContain('The event has eased');

  await deliver(7 * HOUR);
  await raiseHeldAlerts(db);
  await deliver();
  expect(typesOf(hook).slice(3)).toEqual([last]);
});

test.each(['daily', 'none'])(
  'whoever had a correction hears at once that the alert is back, though they chose %s',
  async (alerts) => {
    const { admin, user, report, handle, deliver, mails } = await withFlood();
    await choose(admin, { alerts });
    await choose(await user(BEN), { alerts });
    await report();
    await handle({ assignee: BEN });
    await deliver();
    mails();
    await admin.patch(FLOOD, { latitude: 40 });
    await deliver();
    expect(mails()).toEqual([correctionTo(BEN)]);

    await admin.patch(FLOOD, PLACE);
    await deliver();
    expect(mails()).toEqual([`${BEN}: Watchfloor: Severe event near a site; 1 new alert (TLP:AMBER): Flood`]);
    await admin.patch(FLOOD, { level: 'extreme' });
    await deliver();
    expect(mails()).toEqual([]);
  },
);
