import { expect, test } from 'vitest';
import { timestamp } from '#server/platform/time.ts';
import { LIMA, OSAKA, withPlant } from '#server/testing/routing.ts';

/** An earthquake with an aftershock near two sites and a coming traveller, a lesser fire, and two claims. */
async function withBadNight(ceiling) {
  const portal = await withPlant();
  const { admin, addHook, addTrip, quake, raise, deliver, mailbox } = portal;
  await admin.patch('/api/channels/email', { ceiling });
  const hooks = [
    await addHook('webhook', ceiling),
    await addHook('slack', ceiling),
    await addHook('teams', ceiling),
  ];
  await addTrip([OSAKA, 'Osaka', 3]);
  await admin.post('/api/collections/sites', { name: 'Annex', latitude: 35, longitude: 135.77 });
  await admin.post('/api/collections/sites', { name: 'Andean office', ...LIMA });
  await admin.post('/api/collections/suppliers', { name: 'Brambleworth' });
  await raise('Acme', 'Brambleworth');
  await quake();
  await quake({
    id: 'after',
    title: 'Aftershock',
    level: 'moderate',
    magnitude: 5.2,
    event_date: timestamp(60_000),
  });
  const fire = { title: 'Blaze in Lima', category: 'Fire', level: 'moderate', ...LIMA };
  await admin.post('/api/collections/scraped_events', fire);
  await deliver();
  const [webhook, slack, teams] = hooks.map(({ posts }) => posts[0].body);
  expect(mailbox.mails).toHaveLength(1);
  return { ...portal, mail: mailbox.mails[0], webhook, slack, teams };
}

const GRAVEST = 'Severe earthquake near a site and a traveller';

test('a message has one entry for each incident, with people first, and those there now by distance', async () => {
  const { admin, mail, webhook } = await withBadNight('AMBER');
  expect(mail.subject).toBe(`Watchfloor: ${GRAVEST}; 9 new alerts (TLP:AMBER): Quake in Osaka`);
  const entries = mail.text
    .split('\n\n')
    .slice(1, 5)
    .map((entry) => entry.split('\n'));
  expect(entries.map(([title]) => title).slice(0, 2)).toEqual(['Quake in Osaka', 'Blaze in Lima']);
  expect(entries[0].slice(1)).toEqual([
    'Severe: M 6.7 earthquake, 0 km from Harbour plant. There: 380 staff, +44 7700 900123',
    expect.stringMatching(/^Severe: M 6.7 earthquake, \d+ km from Annex$/),
    expect.stringContaining('where Kim Traveller is'),
    expect.stringMatching(/^http:\/\/portal.example\/alerts\/\w+\?via=message$/),
  ]);
  const linked = new URL(entries[0].at(-1)).pathname.replace('/alerts/', '/api/incidents/');
  const { body: incident } = await admin.get(linked);

  const payload = JSON.parse(webhook);
  expect(payload).toMatchObject({ type: 'alerts', tlp: 'AMBER', count: 9, omitted: 0 });
  expect(payload.alerts.map(({ id }) => id).sort()).toEqual(
    payload.incidents.flatMap(({ alertIds }) => alertIds).sort(),
  );
  expect(payload.incidents[0]).toMatchObject({
    id: incident.id,
    summary: GRAVEST,
    level: 'severe',
    count: 6,
  });
});

test('above the ceiling, every format gives the kind and level, and nothing that identifies', async () => {
  const { admin, mail, webhook, slack, teams } = await withBadNight('GREEN');
  expect(mail.subject).toBe(`Watchfloor: ${GRAVEST}; 9 new alerts`);
  expect(mail.text).toContain('Severe ransomware claim against a supplier\n2 incidents');
  expect(JSON.parse(webhook)).toMatchObject({ tlp: null, count: 9, omitted: 9, alerts: [] });
  expect(JSON.parse(webhook).incidents[0]).toEqual({ summary: GRAVEST, level: 'severe', count: 6 });

  const alerts = (await admin.get('/api/collections/alerts')).body.items;
  const incidents = (await admin.get('/api/incidents')).body.items;
  const secrets = [
    ...alerts.flatMap(({ id, title, watchName, source }) => [id, title, watchName, source]),
    ...incidents.map(({ id }) => id),
    ...['Osaka', 'Japan', 'Lima', 'Peru', 'Kim', 'M 6', ' km', 'staff', '+44'],
  ].filter(Boolean);
  for (const message of [mail.subject + mail.text, mail.html, webhook, slack, teams]) {
    for (const words of [GRAVEST, 'Moderate fire near a site']) expect(message).toContain(words);
    expect(secrets.filter((secret) => message.includes(secret))).toEqual([]);
  }
});

test.each([
  ['geo_news', { title: 'Gunmen attack hotel in Osaka' }, 'Severe report of an armed attack near a site'],
  [
    'travel_advice',
    { title: 'Japan', country: 'JP', adviceChange: { from: 1, to: 4 } },
    'Extreme travel advice for a site',
  ],
  ['cyber_news', { title: 'Acme confirms a breach' }, 'Minor news report about a supplier'],
])('an item in %s has a kind of its own', async (feed, item, words) => {
  const { admin, deliver, mailbox } = await withPlant();
  await admin.post(`/api/collections/${feed}`, { ...item, date: timestamp() });
  await deliver();
  expect(mailbox.mails[0].subject).toContain(`Watchfloor: ${words}`);
  expect(mailbox.mails[0].text).not.toMatch(/osaka|japan|hotel|acme|breach/i);
});

test('a correction says so if the rest of the incident still stands', async () => {
  const { admin, quake, deliver, mailbox } = await withPlant();
  await quake();
  await quake({ id: 'copy', source: 'Another source' });
  await deliver();
  for (const id of ['copy', 'main']) {
    await admin.delete(`/api/collections/scraped_events/${id}`);
    await deliver();
  }
  const corrections = mailbox.mails.slice(1).map(({ text }) => text);
  for (const text of corrections) expect(text).toMatch(/Withdrawn: Severe \w+ near a site/);
  expect(corrections.map((text) => text.includes('still stand'))).toEqual([true, false]);
});

test("an item's own words never become its kind", async () => {
  const { quake, deliver, mailbox } = await withPlant();
  await quake({ category: 'Raid on Harbour plant', title: 'Raid on Harbour plant', magnitude: undefined });
  await deliver();
  expect(mailbox.mails[0].subject).toBe('Watchfloor: Severe event near a site; 1 new alert');
});

test("a long name for the portal keeps within the length of Slack's header", async () => {
  const { admin, addHook, addTrip, quake, deliver } = await withPlant();
  expect((await admin.patch('/api/settings', { productName: 'R&D '.repeat(10).trim() })).status).toBe(200);
  const { posts } = await addHook('slack', 'AMBER');
  await addTrip([OSAKA, 'Osaka', 0]);
  await quake();
  await deliver();
  expect(JSON.parse(posts[0].body).blocks[0].text.text.length).toBeLessThanOrEqual(150);
});

test('a subject names the event where people are, as the inbox does, before a graver one on a trip to come', async () => {
  const { addTrip, quake, deliver, mailbox } = await withPlant();
  await addTrip([LIMA, 'Lima', 3]);
  await quake();
  await quake({ id: 'lima', title: 'Quake in Lima', level: 'extreme', ...LIMA });
  await deliver();
  expect(mailbox.mails).toMatchObject([
    { subject: 'Watchfloor: Severe earthquake near a site; 2 new alerts' },
  ]);
});
