import { expect, test } from 'vitest';
import { readConfig } from '#server/platform/config/config.ts';
import { applyMigrations } from '#server/platform/database/migrate.ts';
import { MIGRATIONS } from '#server/platform/database/migrations/migrations.ts';
import { connect } from '#server/platform/database/open.ts';
import { createLog } from '#server/platform/log.ts';
import { emptyInstallation } from '#server/testing/backups.ts';
import { ADMIN_EMAIL, PASSWORD, startPortal } from '#server/testing/portal.ts';
import { withReactions } from '../../reactions.ts';

const RAISED_AT = '2026-07-20T08:00:00.000Z';
const SITE = {
  id: 'depot',
  name: 'Depot',
  latitude: 6.45,
  longitude: 3.39,
  radiusKm: 50,
  threshold: 'moderate',
};
const COLUMNS = {
  id: 'alert',
  watchId: 'depot',
  watchCollection: 'sites',
  collection: 'scraped_events',
  status: 'open',
  level: 'extreme',
  confidence: 'strong',
  raisedAt: RAISED_AT,
};
const RELEASED = {
  ...COLUMNS,
  watchName: 'Depot',
  itemId: 'flood',
  title: 'Flood',
  source: 'Hazards',
  link: null,
  date: null,
  reason: 'Flood, 0 km from Depot',
  quiet: null,
  reopenedAt: null,
  assignee: null,
  note: 'Staff are safe',
  handledBy: 'ana@example.com',
  advisoryId: null,
};

test.each([
  ['is gone', false, 'The item was deleted.'],
  ['has moved', true, 'It was matched again after an upgrade, and no longer matches.'],
])(
  'an alert of 0.1.0 keeps its note and readers, and is withdrawn if its item %s',
  async (_, exists, reason) => {
    const settings = await emptyInstallation();
    const old = await connect(readConfig(settings), createLog('silent'));
    await applyMigrations(old, Object.keys(MIGRATIONS).slice(0, 11));
    const insert = (table, row) => old.insertInto(table).values(row).execute();
    await insert('watches', {
      collection: 'sites',
      id: 'depot',
      identity: 'one',
      name: 'depot',
      data: JSON.stringify(SITE),
    });
    await insert('alerts', {
      ...COLUMNS,
      ...{ watchSeq: 1, quiet: 0, assignee: '', urgency: 2131, date: RAISED_AT, text: 'flood' },
      data: JSON.stringify(RELEASED),
    });
    await insert('deliveries', {
      ...{ id: 'sent', channelId: 'email', topic: 'alerts', status: 'sent', attempts: 1, outcome: '' },
      contents: JSON.stringify({ alertIds: ['alert', 'gone with its watch'] }),
      createdAt: RAISED_AT,
    });
    const moved = { id: 'flood', title: 'Flood', level: 'extreme', latitude: 40, longitude: 3.39 };
    if (exists) {
      await insert('feed_items', {
        ...moved,
        ...{ collection: 'scraped_events', date: '', day: '', source: '', group: '', category: '' },
        ...{ country: '', ended: 0, unverified: 0, arrivedAt: RAISED_AT, data: JSON.stringify(moved) },
      });
    }
    await old.destroy();

    const portal = await startPortal({
      ...settings,
      WATCHFLOOR_ADMIN_EMAIL: ADMIN_EMAIL,
      WATCHFLOOR_ADMIN_PASSWORD: PASSWORD,
    });
    await withReactions(portal).onWatchesSaved();
    expect((await portal.admin.get('/api/collections/alerts')).body.items).toEqual([
      {
        ...RELEASED,
        version: 1,
        log: [{ at: RAISED_AT, by: 'ana@example.com', text: 'Staff are safe' }],
        worstLevel: 'extreme',
        condition: null,
        reopenedAs: null,
        handedOverBy: null,
        acknowledged: { by: 'ana@example.com', at: RAISED_AT },
        quiet: 'withdrawn',
        withdrawal: { at: expect.any(String), reason },
      },
    ]);
    expect(await portal.db.selectFrom('alert_readers').select(['alertId', 'channelId']).execute()).toEqual([
      { alertId: 'alert', channelId: 'email' },
    ]);
  },
);
