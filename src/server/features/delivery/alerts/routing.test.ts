import { expect, test } from 'vitest';
import { HOUR, MINUTE } from '#server/platform/time.ts';
import { choose } from '#server/testing/delivery.ts';
import { ADMIN_EMAIL } from '#server/testing/portal.ts';
import { LIMA, OSAKA, withPlant } from '#server/testing/routing.ts';
import { setDisabled } from '../../accounts/index.ts';

const ANA = 'ana@example.com';
const SUPPLIERS = '/api/collections/suppliers';
const titlesIn = ({ posts }) =>
  posts.flatMap(({ body }) => JSON.parse(body).alerts.map(({ title }) => title)).sort();

test.each([
  [{}, ['Acme', 'Fire in Lima', 'Quake in Osaka']],
  [{ watchKinds: ['suppliers'] }, ['Acme']],
  [{ watchKinds: ['sites', 'trips'] }, ['Fire in Lima', 'Quake in Osaka']],
  [{ lowestLevel: 'severe' }, ['Acme', 'Quake in Osaka']],
  [{ countries: ['PE'] }, ['Acme', 'Fire in Lima']],
  [{ watchKinds: ['sites'], lowestLevel: 'severe', countries: ['PE'] }, []],
])('a person or a channel that chooses %j gets %j', async (filter, expected) => {
  const { admin, user, addHook, raise, quake, deliver, mailbox } = await withPlant();
  await admin.patch('/api/channels/email', { ceiling: 'AMBER' });
  await choose(admin, filter);
  await choose(await user(ANA), { ...filter, alerts: 'daily' });
  const hook = await addHook('webhook', 'AMBER');
  expect((await admin.patch(`/api/channels/${hook.id}`, filter)).body).toMatchObject(filter);
  await admin.post('/api/collections/sites', { name: 'Office', ...LIMA });
  await admin.post('/api/collections/scraped_events', { title: 'Fire in Lima', level: 'moderate', ...LIMA });
  await quake();
  await raise('Acme');
  await deliver();
  await deliver(4 * HOUR);

  expect(titlesIn(hook)).toEqual(expected);
  expect(
    mailbox.mails.map(({ text }) => text.match(/^(Acme|Fire in Lima|Quake in Osaka)$/gm).sort()),
  ).toEqual(expected.length > 0 ? [expected, expected] : []);
});

test("a trip's alert is in the country of the leg that it concerns", async () => {
  const { admin, addHook, addTrip, quake, deliver } = await withPlant();
  await admin.delete('/api/collections/sites/plant');
  await addTrip([LIMA, 'Lima', 0], [OSAKA, 'Osaka', 3]);
  const [japan, peru] = [await addHook('webhook', 'AMBER'), await addHook('webhook', 'AMBER')];
  await admin.patch(`/api/channels/${japan.id}`, { countries: ['JP'] });
  await admin.patch(`/api/channels/${peru.id}`, { countries: ['PE'] });
  await quake();
  await deliver();
  expect([titlesIn(japan), titlesIn(peru)]).toEqual([['Quake in Osaka'], []]);
});

test('an alert that was too minor for someone reaches them when it worsens', async () => {
  const { admin, quake, deliver, recipients } = await withPlant();
  await choose(admin, { lowestLevel: 'severe' });
  await quake({ level: 'moderate' });
  await deliver();
  expect(recipients()).toEqual([]);
  await admin.patch('/api/collections/scraped_events/main', { level: 'severe' });
  await deliver();
  expect(recipients()).toEqual([ADMIN_EMAIL]);
});

test('a bad filter is refused by name, and a save without one keeps it', async () => {
  const { admin } = await withPlant();
  for (const filter of [{ watchKinds: [] }, { lowestLevel: 'grave' }, { countries: ['Japan'] }]) {
    const { status, body } = await choose(admin, filter);
    expect([status, body.error.message]).toEqual([400, expect.stringContaining(Object.keys(filter)[0])]);
  }
  await choose(admin, { countries: ['JP'] });
  expect((await choose(admin, {})).body.preferences.countries).toEqual(['JP']);
  const { body } = await admin.patch('/api/channels/email', { lowestLevel: 'severe' });
  expect(body.error.message).toContain('Each person chooses');
});

test.each([{}, { alerts: 'daily' }, { alerts: 'none' }, { watchKinds: ['products'] }])(
  'an owner who has chosen %j is told at once, and once',
  async (choices) => {
    const { admin, user, quake, deliver, mailbox } = await withPlant();
    await choose(admin, { alerts: 'none' });
    await choose(await user(ANA), choices);
    await admin.patch('/api/collections/sites/plant', { owner: 'Ana@Example.com' });
    await quake();
    await deliver();
    const told = [{ recipients: [ANA], text: expect.stringContaining('that you own') }];
    expect(mailbox.mails).toMatchObject(told);
    await deliver(4 * HOUR);
    expect(mailbox.mails).toMatchObject(told);
  },
);

test('an owner who cannot open alerts is told in full only at our own domain, and never once disabled', async () => {
  const { admin, user, raise, deliver, mailbox, deliveries, db } = await withPlant();
  await choose(admin, { alerts: 'none' });
  await admin.patch('/api/channels/email', { ceiling: 'RED' });
  await admin.patch('/api/settings', { ownDomains: ['ours.example'] });
  await user('reader@example.com', 'reader');
  await user('leaver@ours.example');
  await setDisabled(db, 'leaver@ours.example', true);
  const owners = {
    Brambleworth: 'buyer@ours.example',
    Quillfeather: 'sales@notours.example',
    Tarnhollow: 'reader@example.com',
    Velmarsh: 'leaver@ours.example',
  };
  for (const [name, owner] of Object.entries(owners)) await admin.post(SUPPLIERS, { name, owner });
  await raise(...Object.keys(owners));
  await deliver();

  const named = mailbox.mails.map((mail) => [
    ...mail.recipients,
    ...Object.keys(owners).filter((name) => JSON.stringify(mail).includes(name)),
  ]);
  expect(named.sort()).toEqual([
    ['buyer@ours.example', 'Brambleworth'],
    ['reader@example.com'],
    ['sales@notours.example'],
  ]);
  for (const { subject } of mailbox.mails)
    expect(subject).toContain('Severe ransomware claim against a supplier');
  expect((await deliveries()).map(({ recipient }) => recipient)).toContain('buyer@ours.example');

  mailbox.mails.length = 0;
  await admin.delete('/api/collections/ransomlook_news/Brambleworth');
  await deliver();
  expect(mailbox.mails).toMatchObject([
    { recipients: ['buyer@ours.example'], subject: expect.stringContaining('Correction') },
  ]);
});

test('a mail that is waiting for a retry does not go to an owner who was replaced', async () => {
  const { admin, quake, deliver, mailbox } = await withPlant();
  await choose(admin, { alerts: 'none' });
  await admin.patch('/api/collections/sites/plant', { owner: 'slip@elsewhere.example' });
  mailbox.isBusy = true;
  await quake();
  await deliver();
  mailbox.isBusy = false;
  await admin.patch('/api/collections/sites/plant', { owner: ANA });
  await deliver(MINUTE);
  expect((await admin.get('/api/deliveries')).body.items).toMatchObject([{ status: 'dropped', attempts: 2 }]);
});

test('the same earthquake from another source, or a lesser aftershock, wakes nobody again', async () => {
  const { admin, addHook, quake, deliver, recipients } = await withPlant();
  const [webhook, slack] = [await addHook('webhook'), await addHook('slack')];
  const event_date = new Date().toISOString();
  await quake({ event_date });
  await deliver(10 * MINUTE);
  expect(recipients()).toEqual([ADMIN_EMAIL]);

  await quake({ id: 'copy', source: 'Another source', event_date });
  await deliver();
  await quake({ id: 'lesser', level: 'moderate', magnitude: 5.2 });
  await deliver();
  expect([recipients(), slack.posts.length, webhook.posts.length]).toEqual([[], 1, 3]);

  await deliver(2 * HOUR);
  await quake({ id: 'severe', magnitude: 6.5 });
  await deliver();
  expect(recipients()).toEqual([ADMIN_EMAIL]);

  await admin.post('/api/incidents/bulk', {
    incidents: [{ id: await firstIncident(admin) }],
    changes: { status: 'dismissed' },
  });
  await quake({ id: 'late', level: 'moderate', magnitude: 5.1 });
  await deliver();
  expect(recipients()).toEqual([ADMIN_EMAIL]);
});

async function firstIncident(client) {
  return (await client.get('/api/incidents')).body.items[0].id;
}
