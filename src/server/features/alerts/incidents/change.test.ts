import { expect, test } from 'vitest';
import { THE_PORTAL } from '#server/platform/reader.ts';
import { DAY, HOUR, timestamp } from '#server/platform/time.ts';
import { advanceClock } from '#server/testing/clock.ts';
import {
  add,
  callRoll,
  changeIncident,
  incidentsOf,
  north,
  PLANT,
  quake,
} from '#server/testing/incidents.ts';
import { ADMIN_EMAIL, startPortal } from '#server/testing/portal.ts';
import { incidentIdsOf, incidentsHandledIn, unacknowledgedIncidents } from './find.ts';

const BEN = 'ben@example.com';
const EVER = new Date(0).toISOString();
const start = Date.now() - HOUR;

async function afterQuake() {
  const portal = await startPortal();
  const { admin } = portal;
  await add(admin, 'sites', PLANT, { id: 'depot', name: 'Depot', ...north(60) });
  const report = (...events) => add(admin, 'scraped_events', ...events);
  await report(quake('main', 6.7, 12, start), quake('small', 4.2, 12, start, 2));
  const read = async () => (await incidentsOf(admin, 'status=all'))[0];
  return {
    ...portal,
    report,
    read,
    ben: await portal.user(BEN),
    incident: await read(),
    deeds: async () => (await read()).log.filter(({ by }) => by).map(({ by, text }) => `${by} ${text}`),
    audited: async () =>
      (await admin.get('/api/audit?area=alert')).body.items
        .map(({ action, target }) => `${action} ${target}`)
        .reverse(),
  };
}

test('two people who acknowledge at once leave one acknowledgement, one line in the log and one audit entry', async () => {
  const { admin, ben, db, incident, read, deeds, audited } = await afterQuake();
  const counted = incident.alerts.filter(({ quiet }) => !quiet).map(({ id }) => id);
  const waiting = await unacknowledgedIncidents(db, incident.raisedAt);
  expect(waiting.get(incident.id).sort()).toEqual(counted.sort());
  expect(await unacknowledgedIncidents(db, timestamp(1))).toHaveLength(0);
  expect([...(await incidentIdsOf(db, counted)).values()]).toEqual([incident.id, incident.id]);

  await Promise.all([admin, ben].map((person) => changeIncident(person, incident, { acknowledge: true })));
  const { acknowledged, status } = await read();
  expect(status).toBe('open');
  expect(await deeds()).toEqual([`${acknowledged.by} Acknowledged`]);
  expect(await audited()).toEqual(['Acknowledged an incident “M 6.7 - main”']);
  expect(await unacknowledgedIncidents(db, EVER)).toEqual(new Map());
  expect(await incidentsOf(admin, 'unacknowledged=true')).toEqual([]);
});

const NEWS = [
  ['another shock', ({ report }) => report(quake('second', 6.1, 12, start, 9))],
  ['a worsening', ({ admin }) => admin.patch('/api/collections/scraped_events/main', { level: 'extreme' })],
];

test.each(NEWS)('%s that nobody has seen is neither closed nor acknowledged', async (_, happen) => {
  const portal = await afterQuake();
  const { admin, db, incident, read } = portal;
  await happen(portal);
  const refused = await changeIncident(admin, incident, { status: 'dismissed', note: 'Nothing to do' });
  expect(refused.status).toBe(409);
  expect(refused.body.error.current).toEqual(await read());
  expect((await read()).alerts.filter(({ handledBy }) => handledBy)).toEqual([]);

  await changeIncident(admin, incident, { note: 'Calling' });
  await callRoll(admin, incident, 'Plant', 'safe');
  expect(await read()).toMatchObject({ acknowledged: null });
  expect(await unacknowledgedIncidents(db, EVER)).toHaveLength(1);
  expect((await changeIncident(admin, await read(), { status: 'dismissed' })).status).toBe(200);
  expect((await read()).alerts.map(({ status }) => status)).not.toContain('open');
});

test('an alert is acknowledged by any handling of it as it is now, until it is raised again', async () => {
  const { admin, incident, read, deeds } = await afterQuake();
  const path = `/api/collections/alerts/${incident.alerts[0].id}`;
  expect((await admin.patch(path, { assignee: BEN })).body.acknowledged).toMatchObject({ by: ADMIN_EMAIL });
  expect(await read()).toMatchObject({ acknowledged: null, assignee: BEN });
  expect(await deeds()).toEqual([`${ADMIN_EMAIL} Assigned to ${BEN}, only for Plant: M 6.7 - main`]);
  await admin.patch('/api/collections/scraped_events/main', { level: 'extreme' });
  expect((await admin.patch(path, { note: 'Written before', version: 2 })).body.acknowledged).toBeNull();
});

test('changes to different fields merge, and those to the same one clash', async () => {
  const { admin, ben, incident, read, deeds } = await afterQuake();
  await changeIncident(admin, incident, { assignee: BEN });
  expect(await read()).toMatchObject({ assignee: BEN, handedOverBy: ADMIN_EMAIL });
  expect((await changeIncident(ben, incident, { assignee: ADMIN_EMAIL })).body.error.message).toContain(
    `now assigned to ${BEN}`,
  );
  await changeIncident(ben, incident, { status: 'confirmed', note: 'On my way' });
  expect((await changeIncident(admin, incident, { status: 'dismissed' })).status).toBe(409);
  expect((await changeIncident(admin, incident, { status: 'confirmed' })).status).toBe(200);
  expect(await read()).toMatchObject({ status: 'confirmed', assignee: BEN, handedOverBy: null });
  expect(await deeds()).toEqual([
    `${ADMIN_EMAIL} Assigned to ${BEN}`,
    `${BEN} Confirmed`,
    `${BEN} On my way`,
  ]);
});

test('an undo reopens an incident, unless a colleague has decided otherwise since', async () => {
  const { admin, ben, incident, read } = await afterQuake();
  const undo = async ([{ id, seen }]) =>
    (
      await admin.post('/api/incidents/bulk', {
        incidents: [{ id, seen }],
        changes: { status: 'open' },
        isUndo: true,
      })
    ).body.items;
  const dismiss = async (from) => (await changeIncident(admin, from, { status: 'dismissed' })).body.items;
  const [reopened] = await undo(await dismiss(incident));
  expect(reopened.alerts.map(({ status }) => status)).toEqual(['open', 'open', 'open', 'open']);
  const dismissed = await dismiss(reopened);
  await changeIncident(ben, await read(), { status: 'confirmed' });
  expect(await undo(dismissed)).toEqual([]);
  expect(await read()).toMatchObject({ status: 'confirmed' });
});

test('a repeated request adds its note once, even after a greater shock', async () => {
  const { admin, incident, report, deeds } = await afterQuake();
  const edit = { incidents: [incident], changes: { note: 'No answer' } };
  const send = (key) => admin.send('POST', '/api/incidents/bulk', edit, { 'idempotency-key': key });
  await send('one');
  await report(quake('greater', 7.1, 12, start, 9));
  await send('one');
  await send('two');
  expect((await deeds()).filter((deed) => deed.endsWith('No answer'))).toHaveLength(2);
});

test('the roll call keeps who said what, guards a colleague’s answer, and is out of date after a severe shock', async () => {
  const { admin, ben, incident, report, read, deeds } = await afterQuake();
  const answers = async () =>
    (await read()).people.map(
      ({ rollCall }) => rollCall && [rollCall.state, rollCall.by, rollCall.isOutdated],
    );
  await Promise.all([
    callRoll(admin, incident, 'Plant', 'affected'),
    callRoll(ben, incident, 'Depot', 'safe'),
  ]);
  const clash = await callRoll(ben, incident, 'Plant', 'safe');
  expect(clash.body.error.message).toBe(
    `${ADMIN_EMAIL} has marked Plant as affected meanwhile. Nothing was saved.`,
  );
  await report(quake('moderate', 5.2, 12, start, 5));
  expect(await answers()).toEqual([
    ['affected', ADMIN_EMAIL, false],
    ['safe', BEN, false],
  ]);

  await report(quake('greater', 7.1, 12, start, 9));
  await callRoll(admin, await read(), 'Depot', 'safe');
  expect(await answers()).toEqual([
    ['affected', ADMIN_EMAIL, true],
    ['safe', ADMIN_EMAIL, false],
  ]);
  await callRoll(admin, await read(), 'Plant', null);
  expect((await answers())[0]).toBeNull();
  expect(await deeds()).toEqual(
    expect.arrayContaining([`${BEN} Depot: safe`, `${ADMIN_EMAIL} Plant: answer taken back`]),
  );
});

test('a site that was called stays on the roll when its radius shrinks or it is deleted', async () => {
  const { admin, incident, read } = await afterQuake();
  await callRoll(admin, incident, 'Depot', 'affected');
  const roll = async () => (await read()).people.map(({ name, rollCall }) => [name, rollCall?.state]);
  const expected = [
    ['Plant', undefined],
    ['Depot', 'affected'],
  ];
  await admin.patch('/api/collections/sites/depot', { radiusKm: 5 });
  expect(await roll()).toEqual(expected);
  await admin.delete('/api/collections/sites/depot');
  expect(await roll()).toEqual(expected);
});

test('bad changes are refused with their cause, and a reader gets nothing', async () => {
  const { admin, incident, user } = await afterQuake();
  const refusal = async (answer) => [(await answer).status, (await answer).body.error.message];
  expect(await refusal(changeIncident(admin, incident, { assignee: 'nobody@example.com' }))).toEqual([
    400,
    expect.stringContaining('no active account'),
  ]);
  expect(await refusal(changeIncident(admin, { ...incident, seen: '1' }, { note: 'x' }))).toEqual([
    400,
    expect.stringContaining('seen'),
  ]);
  expect(await refusal(changeIncident(admin, { id: 'gone' }, { note: 'x' }))).toEqual([
    404,
    expect.stringContaining('no longer exists'),
  ]);
  const stranger = { watchId: 'other', watchCollection: 'sites', state: 'safe' };
  expect(await refusal(admin.post(`/api/incidents/${incident.id}/roll-call`, stranger))).toEqual([
    400,
    expect.stringContaining('not a site or a traveller'),
  ]);
  expect((await admin.get('/api/incidents?stauts=open')).status).toBe(400);
  const reader = await user('reader@example.com', 'reader');
  for (const path of ['incidents', `incidents/${incident.id}`, 'map/concerns', 'map/concerns/main'])
    expect((await reader.get(`/api/${path}`)).status).toBe(403);
});

test('an incident counts as handled in each period in which someone did something', async () => {
  const { admin, db, incident } = await afterQuake();
  const handled = async (from, to) =>
    (await incidentsHandledIn(db, THE_PORTAL, timestamp(from * DAY), timestamp(to * DAY))).length;
  expect(await handled(-1, 1)).toBe(0);
  await changeIncident(admin, incident, { acknowledge: true });
  advanceClock(4 * HOUR);
  await changeIncident(admin, incident, { status: 'confirmed' });
  expect([
    await handled(-2, -1),
    await handled(-1, -0.15),
    await handled(-0.15, -0.05),
    await handled(-0.05, 1),
  ]).toEqual([0, 1, 0, 1]);
});

test('the map rings an event until it is dismissed, and measures from the shock that is asked about', async () => {
  const { admin, report, read } = await afterQuake();
  await report(quake('north', 5.2, 55, start, 5));
  const ringed = async () => (await admin.get('/api/map/concerns')).body.eventIds.sort();
  expect(await ringed()).toEqual(['main', 'north', 'small']);
  expect((await admin.get('/api/map/concerns/north')).body).toMatchObject({
    incidentId: (await read()).id,
    whom: [
      { name: 'Depot', km: 5 },
      { name: 'Plant', km: 55, headcount: 380 },
    ],
  });
  await changeIncident(admin, await read(), { status: 'dismissed' });
  expect(await ringed()).toEqual([]);
});

test('drafting an advisory confirms the whole incident, apart from what nobody has seen', async () => {
  const { admin, incident, report, read, deeds, audited } = await afterQuake();
  await report(quake('second', 6.1, 12, start, 9));
  const query = new URLSearchParams({ seen: incident.seen });
  const { advisoryId } = (await admin.post(`/api/alerts/${incident.alerts[0].id}/advisory?${query}`)).body;

  const after = await read();
  expect(after).toMatchObject({
    status: 'open',
    acknowledged: null,
    advisoryId: expect.stringMatching(advisoryId),
  });
  expect(after.alerts.filter(({ status }) => status === 'open').map(({ itemId }) => itemId)).toEqual([
    'second',
    'second',
  ]);
  expect(await deeds()).toEqual([`${ADMIN_EMAIL} Confirmed`, `${ADMIN_EMAIL} Started an advisory`]);
  expect(await audited()).toEqual(['Drafted an advisory from an incident “M 6.7 - main”']);
});
