import { expect, test } from 'vitest';
import { addUser } from '#server/features/accounts/index.ts';
import { emptyInstallation } from '#server/testing/backups.ts';
import { ADMIN_EMAIL, PASSWORD, startPortal } from '#server/testing/portal.ts';
import { NEWS } from '#server/testing/sources.ts';
import { readConfig } from '../../config/config.ts';
import { createLog } from '../../log.ts';
import { HOUR, timestamp } from '../../time.ts';
import { applyMigrations } from '../migrate.ts';
import { connect } from '../open.ts';
import { MIGRATIONS } from './migrations.ts';

const ENDED_AT = timestamp(-HOUR);

/** A source that was renamed and has gone empty, with one item from before the admin's last visit and one from after. */
async function earlierInstallation() {
  const settings = await emptyInstallation();
  const db = await connect(readConfig(settings), createLog('silent'));
  await applyMigrations(db, Object.keys(MIGRATIONS).slice(0, 15));
  const insert = (table, row) => db.insertInto(table).values(row).returningAll().executeTakeFirst();
  const blank = {
    title: '',
    date: '',
    day: '',
    source: '',
    group: '',
    category: '',
    country: '',
    level: '',
    ended: 0,
    unverified: 0,
  };
  const [now, collection] = [timestamp(), 'cyber_news'];

  await addUser(db, { email: ADMIN_EMAIL, password: PASSWORD, role: 'admin' });
  const { id: userId } = await db.selectFrom('users').select('id').executeTakeFirst();
  await insert('feed_visits', { userId, collection, visitedAt: timestamp(-2 * HOUR) });
  await insert('sources', {
    id: 'wire',
    name: 'New name',
    kind: 'rss',
    collection,
    paused: 0,
    failures: 0,
    createdAt: now,
    nextRunAt: now,
    lastSuccessAt: now,
    lastOutcome: 'empty',
  });
  for (const [id, hours] of Object.entries({ seen: 3, unseen: 1 })) {
    const data = JSON.stringify({ id, source: 'Old name' });
    const { seq } = await insert('feed_items', {
      ...blank,
      collection,
      id,
      data,
      arrivedAt: timestamp(-hours * HOUR),
    });
    await insert('listings', {
      sourceId: 'wire',
      key: id,
      itemSeq: seq,
      listedAt: now,
      changedAt: now,
      data,
    });
  }
  await insert('feed_items', {
    ...blank,
    collection: 'scraped_events',
    id: 'warning',
    latitude: 1,
    longitude: 1,
    ended: 1,
    arrivedAt: now,
    data: JSON.stringify({ id: 'warning', latitude: 1, longitude: 1, ended: true, endsAt: ENDED_AT }),
  });
  await db.destroy();
  return settings;
}

test('an upgrade keeps what was new, joins split names, and knows of empty sources and ended warnings', async () => {
  const { admin } = await startPortal(await earlierInstallation());
  const items = async (path) => (await admin.get(path)).body.items;

  expect(await items(`${NEWS}?new=true`)).toMatchObject([{ id: 'unseen' }]);
  expect(await items('/api/feeds/status')).toMatchObject([
    { problem: expect.stringContaining('lists none') },
  ]);
  expect(await items('/api/map/events')).toMatchObject([{ activeUntil: ENDED_AT }]);
  await expect
    .poll(() => items(NEWS), { timeout: 20_000 })
    .toMatchObject([{ source: 'New name' }, { source: 'New name' }]);
});
