import { expect, onTestFinished, test } from 'vitest';
import { DEFAULT_SOURCES } from '#server/sources/default-sources.ts';
import { emptyInstallation } from '#server/testing/backups.ts';
import { startPortal } from '#server/testing/portal.ts';
import { startUpstream } from '#server/testing/upstream.ts';
import { readConfig } from '../../config/config.ts';
import { createLog } from '../../log.ts';
import { DAY, timestamp } from '../../time.ts';
import { applyMigrations } from '../migrate.ts';
import { connect } from '../open.ts';
import { MIGRATIONS } from './migrations.ts';

const OLD_KEV = 'https://www.cisa.gov/sites/default/files/feeds/known_exploited_vulnerabilities.json';
const KEV = 'https://raw.githubusercontent.com/cisagov/kev-data/develop/known_exploited_vulnerabilities.json';
const EPSS = 'https://epss.empiricalsecurity.com/epss_scores-current.csv.gz';
const MIRROR = 'https://mirror.example/kev.json';

test("a new portal reads CISA's mirror hourly, and EPSS from its present host", async () => {
  const { admin } = await startPortal();
  const kev = { name: 'KEV', kind: 'kev', url: (await startUpstream()).url };
  expect((await admin.post('/api/sources', kev)).body.intervalMinutes).toBe(60);
  expect(DEFAULT_SOURCES.map(({ url }) => url)).toEqual(expect.arrayContaining([KEV, EPSS]));
});

test("the former default addresses and interval move, and an admin's own stay", async () => {
  const db = await connect(readConfig(await emptyInstallation()), createLog('silent'));
  onTestFinished(() => db.destroy());
  await applyMigrations(db, Object.keys(MIGRATIONS).slice(0, 11));
  const tomorrow = timestamp(DAY);
  const common = {
    collection: 'reference',
    paused: 0,
    failures: 0,
    createdAt: timestamp(),
    nextRunAt: tomorrow,
  };
  for (const [id, kind, url, intervalMinutes] of [
    ['added by hand', 'kev', OLD_KEV, 1440],
    ['default', 'kev', OLD_KEV, null],
    ['epss', 'epss', 'https://epss.cyentia.com/epss_scores-current.csv.gz', 1440],
    ['own interval', 'kev', OLD_KEV, 360],
    ['own mirror', 'kev', MIRROR, 360],
  ]) {
    await db
      .insertInto('sources')
      .values({ ...common, id, name: id, kind, url, intervalMinutes })
      .execute();
  }

  await applyMigrations(db);
  const rows = await db.selectFrom('sources').selectAll().orderBy('id').execute();
  expect(rows.map((row) => [row.id, row.url, row.intervalMinutes, row.nextRunAt < tomorrow])).toEqual([
    ['added by hand', KEV, null, true],
    ['default', KEV, null, true],
    ['epss', EPSS, 1440, true],
    ['own interval', KEV, 360, true],
    ['own mirror', MIRROR, 360, false],
  ]);
});
