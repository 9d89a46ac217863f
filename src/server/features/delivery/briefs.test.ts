import { setTimeout } from 'node:timers/promises';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { closePeriod } from '#server/platform/arrivals.ts';
import { DAY, HOUR, MINUTE, timestamp } from '#server/platform/time.ts';
import { advanceClock } from '#server/testing/clock.ts';
import { withDelivery } from '#server/testing/delivery.ts';
import { replaceSet } from '../collector/index.ts';
import { pushItems, writeItems } from '../feeds/index.ts';

/** A portal at 03:00 UTC, whose admin has just asked for a brief at 07:00 UTC. */
async function start(choices = {}) {
  const portal = await withDelivery();
  const { admin, app, mailbox } = portal;
  await portal.wait(DAY - (Date.now() % DAY) + 3 * HOUR);
  let preferences = { alerts: 'none', sectors: [], brief: true, hour: 7, timeZone: 'UTC' };
  async function choose(changes) {
    preferences = { ...preferences, ...changes };
    expect((await admin.send('PUT', '/api/notifications', preferences)).status).toBe(200);
  }
  await choose(choices);
  const push = (name, item) => pushItems(app.platform, name, [item]);
  return {
    ...portal,
    choose,
    push,
    event: (title) => push('scraped_events', { id: title, title, level: 'severe' }),
    mailsWith: (title) => mailbox.mails.filter(({ text }) => text.includes(title)).length,
  };
}

test('what comes after the mail with an earlier date is in the next one, once', async () => {
  const { push, deliver, mailsWith } = await start();
  await push('scraped_events', {
    id: 'c',
    title: 'Cyclone',
    severity: 'Green',
    event_date: timestamp(-2 * DAY),
  });
  await deliver(4 * HOUR + MINUTE);
  const day = timestamp().slice(0, 10);
  await push('travel_advice', {
    id: 'a',
    title: 'Do Not Travel',
    date: day,
    adviceChange: { from: 2, to: 4 },
  });
  await push('scraped_events', { id: 'c', severity: 'Red' });
  await push('ransomlook_news', { id: 'v', victim: 'Brindle', group: 'moth', date: `${day}T06:50:00Z` });
  await deliver(DAY);
  await deliver(DAY);
  for (const title of ['Do Not Travel', 'Cyclone', 'Brindle']) expect(mailsWith(title), title).toBe(1);
});

test("the subject and the period are in the reader's time zone", async () => {
  const { deliver, mailbox } = await start({ timeZone: 'Asia/Tokyo' });
  await deliver(19 * HOUR + MINUTE);
  const dayInTokyo = timestamp(DAY).slice(0, 10).split('-').reverse().join('/');
  expect(mailbox.mails[0].subject).toContain(`Daily Brief, ${dayInTokyo}`);
  expect(mailbox.mails[0].text).toContain(`to ${dayInTokyo} 07:01 (Asia/Tokyo).`);
});

test('mornings that the server missed come as one, however many', async () => {
  const { event, deliver, mailsWith } = await start();
  await event('Flood');
  await deliver(20 * DAY);
  expect(mailsWith('Flood')).toBe(1);
});

test('a mail that was given up is part of the next, even after a long pause', async () => {
  const { event, deliver, deliveries, mailsWith, mailbox, admin, db } = await start();
  await event('Flood');
  mailbox.isBusy = true;
  await deliver(4 * HOUR + MINUTE);
  for (const minutes of [1, 3, 11, 31, 121, 481, 781]) await deliver(minutes * MINUTE);
  expect(await deliveries()).toMatchObject([{ status: 'failed' }]);
  mailbox.isBusy = false;
  await admin.patch('/api/channels/email', { enabled: false });
  await deliver(DAY);
  await db.deleteFrom('deliveries').execute();
  await admin.patch('/api/channels/email', { enabled: true });
  await deliver(DAY);
  expect(mailsWith('Flood')).toBe(1);
});

test('an item stored under a clock that is behind is not put in a period that has been mailed', async () => {
  const { event, deliver, mailsWith } = await start();
  await deliver(4 * HOUR + MINUTE);
  advanceClock(-30_000);
  await event('Flood');
  await deliver(DAY + MINUTE);
  expect(mailsWith('Flood')).toBe(1);
});

test('a period closes only once those who are writing into it have committed', async () => {
  const { app, db } = await start();
  const order = [];
  let closing = Promise.resolve(0);
  await db.transaction().execute(async (trx) => {
    await writeItems(trx, app.platform, 'cyber_news', {}, (items) =>
      items.put({ id: 'slow', title: 'Slow' }),
    );
    closing = closePeriod(db).then(() => order.push('closed'));
    await Promise.race([closing, setTimeout(300)]);
    order.push('committed');
  });
  await closing;
  expect(order).toEqual(['committed', 'closed']);
});

const KINDS = ['event', 'worsening', 'advice', 'victim', 'flaw', 'article'];
const step = fc.oneof(
  {
    weight: 5,
    arbitrary: fc.record({
      arrive: fc.constantFrom(...KINDS),
      datedHours: fc.integer({ min: -100, max: 100 }),
    }),
  },
  { weight: 5, arbitrary: fc.record({ minutes: fc.constantFrom(1, 200, 700, 1440, 1500, 13_000) }) },
  fc.record({ waver: fc.constant(true) }),
  fc.record({ loseMail: fc.constant(true) }),
  fc.record({ isBusy: fc.boolean() }),
  fc.record({ enabled: fc.boolean() }),
  fc.record({
    choices: fc.record({
      hour: fc.integer({ min: 0, max: 23 }),
      timeZone: fc.constantFrom('UTC', 'Asia/Tokyo', 'America/New_York', 'Australia/Lord_Howe'),
    }),
  }),
);

test('over any run of mornings, each notable item is in exactly one mail', { timeout: 240_000 }, async () => {
  const { app, admin, push, choose, deliver, mailbox, mailsWith } = await start();
  const blank = { vendor: '', product: '', name: '', description: '', dueDate: null, ransomware: false };
  const flaws = [];
  function addFlaw(cve, name, dateAdded) {
    flaws.push({ key: cve, entry: { ...blank, cve, name, dateAdded } });
    return replaceSet(app.platform, { name: 'kev', rows: flaws });
  }
  await addFlaw('CVE-2099-1000', 'History', timestamp().slice(0, 10));

  let count = 0;
  const events = [];
  const arrivals = {
    async event(id, date) {
      events.push(id);
      await push('scraped_events', { id, title: id, level: 'severe', event_date: date });
    },
    async worsening(id, date) {
      await push('scraped_events', { id, title: id, level: 'minor', event_date: date });
      await deliver(5 * HOUR);
      await push('scraped_events', { id, level: 'extreme' });
    },
    advice: (id, date) => push('travel_advice', { id, title: id, date, adviceChange: { from: 1, to: 4 } }),
    victim: (id, date) => push('ransomlook_news', { id, victim: id, group: id, date }),
    flaw: (id, date) => addFlaw(`CVE-2099-${1000 + count}`, id, date.slice(0, 10)),
    article: (title, createdAt) =>
      admin.post('/api/collections/geoArticles/batch', {
        items: [{ title, createdAt, draft: false, tlp: 'CLEAR' }],
      }),
  };

  // The runs follow each other on one portal, so each also tests that the earlier ones' items don't return.
  const titles = [];
  async function take({ arrive, datedHours, minutes, waver, loseMail, isBusy, enabled, choices }) {
    if (arrive) {
      titles.push(`${arrive}-${++count}-x`);
      await arrivals[arrive](titles.at(-1), timestamp(datedHours * HOUR));
    }
    if (minutes) await deliver(minutes * MINUTE);
    for (const id of waver ? events.slice(-2) : []) {
      for (const level of ['minor', 'severe'])
        await push('scraped_events', { id, level, location: timestamp() });
    }
    // The mail is put off, and then dropped because email has been paused.
    const loss = [{ isBusy: true, enabled: true }, { minutes: 1500 }, { enabled: false }, { minutes: 800 }];
    for (const each of loseMail ? loss : []) await take(each);
    if (isBusy !== undefined) mailbox.isBusy = isBusy;
    if (enabled !== undefined) await admin.patch('/api/channels/email', { enabled });
    if (choices) await choose(choices);
  }

  const run = fc.asyncProperty(fc.array(step, { minLength: 10, maxLength: 20 }), async (steps) => {
    for (const each of [...steps, { isBusy: false }, { enabled: true }, { minutes: 1560 }]) await take(each);
    expect(titles.filter((title) => mailsWith(title) !== 1)).toEqual([]);
  });
  await fc.assert(run, { seed: 20_270_314, numRuns: 10, endOnFailure: true });
  expect(titles.length).toBeGreaterThan(30);
  expect(mailsWith('History')).toBe(0);
});
