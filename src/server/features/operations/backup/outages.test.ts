import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { sql } from 'kysely';
import { expect, onTestFinished, test } from 'vitest';
import { findOutage } from '#server/platform/database/outage.ts';
import { emptyInstallation } from '#server/testing/backups.ts';
import { ADMIN_EMAIL, PASSWORD, startPortal } from '#server/testing/portal.ts';
import { ON_POSTGRES } from '#server/testing/storage.ts';

const GEO = '/api/collections/geoArticles';
const QUIET = { WATCHFLOOR_LOG_LEVEL: 'silent' };

test.skipIf(ON_POSTGRES)('a full disk is named, loses nothing, and passes by itself', async () => {
  const { admin, db } = await startPortal(QUIET);
  await admin.post(GEO, { id: 'before' });
  // SQLite takes a limit below the file's size as that size.
  await sql`pragma max_page_count = 1`.execute(db);

  const long = { id: 'long', executiveSummary: 'port closed '.repeat(5000) };
  expect(await admin.post(GEO, long)).toMatchObject({ status: 507, body: { error: { code: 'disk-full' } } });
  expect((await admin.get(GEO)).body.items.map(({ id }) => id)).toEqual(['before']);
  expect(await findOutage(db)).toMatchObject({ code: 'disk-full' });

  await sql`pragma max_page_count = 1000000`.execute(db);
  expect(await findOutage(db)).toBeNull();
  expect((await admin.post(GEO, long)).status).toBe(201);
});

test.skipIf(ON_POSTGRES)('an API token still reads the metrics when the disk takes no writes', async () => {
  const { db, withToken } = await startPortal(QUIET);
  const scraper = await withToken();
  await sql`pragma query_only = on`.execute(db);
  expect((await scraper.get('/metrics')).status).toBe(200);
});

async function startRelay(databaseUrl) {
  const url = new URL(databaseUrl);
  const target = { host: url.hostname, port: Number(url.port || 5432) };
  const sockets = new Set();
  const server = createServer((near) => {
    const far = connect(target);
    for (const socket of [near, far]) sockets.add(socket.on('error', () => socket.destroy()));
    near.pipe(far).pipe(near);
  });
  const listen = (port) => once(server.listen(port, '127.0.0.1'), 'listening');
  function cut() {
    server.close();
    for (const socket of sockets) socket.destroy();
  }
  await listen(0);
  onTestFinished(cut);
  const { port } = server.address();
  url.host = `127.0.0.1:${port}`;
  return { url: url.href, cut, mend: () => listen(port) };
}

test.runIf(ON_POSTGRES)('a lost database is named, signs nobody out, and is found again', async () => {
  const relay = await startRelay((await emptyInstallation()).DATABASE_URL);
  const { admin, visitor, withToken } = await startPortal({ ...QUIET, DATABASE_URL: relay.url });
  const script = await withToken();
  await admin.post(GEO, { id: 'before' });

  const underWay = Array.from({ length: 30 }, () => admin.post(GEO, {}));
  await Promise.race(underWay);
  relay.cut();
  expect((await Promise.all(underWay)).filter(({ status }) => ![201, 503].includes(status))).toEqual([]);
  for (const answer of [
    await admin.get(GEO),
    await script.get(GEO),
    await visitor.signIn(ADMIN_EMAIL, PASSWORD),
  ]) {
    expect(answer).toMatchObject({ status: 503, body: { error: { code: 'no-database' } } });
  }
  expect((await visitor.get('/healthz')).status).toBe(503);

  await relay.mend();
  expect((await visitor.get('/healthz')).status).toBe(200);
  expect((await admin.patch(`${GEO}/before`, { title: 'Back' })).status).toBe(200);
});
