import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { expect, onTestFinished, test } from 'vitest';
import { readConfig } from '#server/platform/config/config.ts';
import { appliedMigrations, applyMigrations } from '#server/platform/database/migrate.ts';
import { MIGRATIONS } from '#server/platform/database/migrations/migrations.ts';
import { connect, openDatabase, SQLITE_FILE } from '#server/platform/database/open.ts';
import { VERSION } from '#server/platform/installation.ts';
import { createLog } from '#server/platform/log.ts';
import { emptyInstallation } from '#server/testing/backups.ts';
import { EXAMPLE } from '#server/testing/example-data.ts';
import { startPortal } from '#server/testing/portal.ts';
import { restore } from './backups.ts';

const FORMATS = join(import.meta.dirname, 'formats');
const stored = (ending) => readdirSync(FORMATS).filter((name) => name.endsWith(ending));
const log = createLog('silent');

async function schemaOf(db) {
  const tables = await db.introspection.getTables();
  return tables.flatMap(({ name, columns }) => columns.map((column) => `${name}.${column.name}`)).sort();
}

/** What 0.2.0 was the first to store. */
async function expectFollowThrough(admin) {
  const read = async (path) => (await admin.get(`/api${path}`)).body;
  expect((await read('/incidents?watchCollection=sites')).items).toMatchObject([
    { people: [{ name: 'Example plant', rollCall: { state: 'safe' } }] },
  ]);
  expect(await read('/vulnerabilities/CVE-2099-0001')).toMatchObject({
    state: 'affected',
    owner: EXAMPLE.email,
  });
  expect((await read('/escalation-chains')).items).toMatchObject([{ steps: [{ afterMinutes: 15 }] }]);
  const [{ id }] = (await read('/trip-briefs')).items;
  const texts = {
    [`/trip-briefs/${id}`]: 'Go by air.',
    '/briefs/1': 'An invented judgement.',
    '/brief-draft': 'Peru',
    '/mailing-list': 'chair@board.example',
  };
  for (const [path, text] of Object.entries(texts)) expect(JSON.stringify(await read(path))).toContain(text);
}

async function expectExampleData(settings, name) {
  const { admin, db } = await startPortal(settings);
  const { body: article } = await admin.get(EXAMPLE.article);
  expect(article).toMatchObject({ title: EXAMPLE.title, version: 2 });
  expect((await admin.get(`${EXAMPLE.article}/revisions`)).body.items).toHaveLength(2);
  expect((await admin.get(`/api/attachments/${article.attachments[0].id}`)).body).toBe(String(EXAMPLE.file));
  expect((await admin.get('/api/search?q=nvented')).body.total).toBe(1);
  expect((await admin.get('/api/channels')).body.items).toContainEqual(
    expect.objectContaining({ name: 'Example hook', problem: null }),
  );
  if (!name.startsWith('0.1.0')) await expectFollowThrough(admin);
  expect((await admin.patch(EXAMPLE.article, { title: 'Edited' })).status).toBe(200);
  return db;
}

test('this version has its stored format: `npm run freeze-format` writes it', () => {
  expect(stored('')).toEqual(expect.arrayContaining([`${VERSION}.backup`, `${VERSION}.sqlite.gz`]));
});

test.each(stored('.backup'))('%s is restored', async (name) => {
  const settings = await emptyInstallation();
  expect((await restore(readConfig(settings), join(FORMATS, name))).foreignTables).toEqual([]);
  await expectExampleData(settings, name);
});

test('the text of a restored 0.1.0 backup is read again, and the article stays as it was', async () => {
  const settings = await emptyInstallation();
  const config = readConfig(settings);
  await restore(config, join(FORMATS, '0.1.0.backup'));
  const db = await connect(config, log);
  onTestFinished(() => db.destroy());
  const searchText = async () => (await db.selectFrom('article_search').selectAll().executeTakeFirst()).text;
  const articles = () => db.selectFrom('articles').selectAll().execute();
  const before = await articles();
  // The title's line separator is one of the signs that 0.1.0 did not fold.
  expect(await searchText()).toContain('"closed"\u2028');

  await startPortal(settings);
  await expect.poll(searchText, { timeout: 30_000 }).toContain('"closed"\n');
  expect(await articles()).toEqual(before);
}, 60_000);

test.each(stored('.sqlite.gz'))('%s opens, and gets the tables of a new installation', async (name) => {
  const settings = await emptyInstallation('sqlite');
  writeFileSync(join(settings.WATCHFLOOR_DATA, SQLITE_FILE), gunzipSync(readFileSync(join(FORMATS, name))));
  const fresh = await openDatabase(readConfig(await emptyInstallation('sqlite')), log);
  onTestFinished(() => fresh.destroy());
  expect(await schemaOf(await expectExampleData(settings, name))).toEqual(await schemaOf(fresh));
});

test('SQLite is backed up before a migration, and that older backup is migrated when restored', async () => {
  const names = Object.keys(MIGRATIONS);
  const config = readConfig(await emptyInstallation('sqlite'));
  const old = await connect(config, log);
  await applyMigrations(old, names.slice(0, 3));
  await old.insertInto('settings').values({ name: 'kept', value: '1' }).execute();
  await old.destroy();
  await (await openDatabase(config, log)).destroy();

  const target = readConfig(await emptyInstallation());
  await restore(target, join(config.dataFolder, `before-${names[3]}.backup`));
  const db = await connect(target, log);
  onTestFinished(() => db.destroy());
  expect(await appliedMigrations(db)).toEqual(names);
  expect(await db.selectFrom('settings').select('name').execute()).toContainEqual({ name: 'kept' });
  expect(existsSync(join(config.dataFolder, `before-${names[0]}.backup`))).toBe(false);
});
