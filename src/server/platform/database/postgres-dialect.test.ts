import { once } from 'node:events';
import { type AddressInfo, createConnection, createServer, type Socket } from 'node:net';
import { setTimeout } from 'node:timers/promises';
import { sql } from 'kysely';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { createClient } from '#server/testing/client.ts';
import { startPortal } from '#server/testing/portal.ts';
import { serve } from '#server/testing/program.ts';
import { ON_POSTGRES } from '#server/testing/storage.ts';
import { createLog } from '../log.ts';
import { atOneMoment, exclusively } from './engine-of.ts';
import { changeSchema } from './migrate.ts';
import { connect } from './open.ts';
import { outageOf } from './outage.ts';

const GEO = '/api/collections/geoArticles';

function withTimeouts({ databaseUrl }, timeouts) {
  const url = new URL(databaseUrl);
  for (const [name, value] of Object.entries(timeouts)) url.searchParams.set(name, value);
  return url.href;
}

async function otherReplica(config, timeouts = {}) {
  const db = await connect({ ...config, databaseUrl: withTimeouts(config, timeouts) }, createLog('silent'));
  onTestFinished(() => db.destroy());
  return db;
}

/** Stops inside a transaction that keeps everyone from writing articles. */
async function pauseWhileWriting(db) {
  const trx = await db.startTransaction().execute();
  // A stricter mode would also stop writes to the index, whose rows may refer to an article.
  await sql`lock table articles in share mode`.execute(trx);
  return trx;
}

async function untilWaiting(db, count) {
  const waiters = sql`select 1 from pg_stat_activity where datname = current_database() and wait_event_type = 'Lock'`;
  await vi.waitFor(
    async () => expect((await waiters.execute(db)).rows.length).toBeGreaterThanOrEqual(count),
    {
      timeout: 20_000,
    },
  );
}

describe.runIf(ON_POSTGRES)('beside a paused replica', () => {
  test('reads are answered while more writes wait than there are connections', async () => {
    const { admin, config, db, visitor } = await startPortal();
    const paused = await pauseWhileWriting(await otherReplica(config));
    const writes = Array.from({ length: 20 }, () => admin.post(GEO, {}));
    const loneWrites = Array.from({ length: 20 }, () =>
      db.updateTable('articles').set({ draft: 1 }).execute(),
    );
    await untilWaiting(db, 5);

    expect(await admin.get(GEO)).toMatchObject({ status: 200, body: { total: 0 } });
    expect((await admin.get('/api/collections/alerts')).status).toBe(200);
    expect((await visitor.get('/healthz')).status).toBe(200);
    await paused.commit().execute();
    for (const write of writes) expect((await write).status).toBe(201);
    await Promise.all(loneWrites);
  });

  test('writes that wait for one collection leave connections for the others', async () => {
    const { admin, config, db } = await startPortal();
    const paused = await pauseWhileWriting(await otherReplica(config));
    const write = (trx) => trx.updateTable('articles').set({ draft: 1 }).execute();
    const writes = Array.from({ length: 20 }, () => exclusively(db, 'geoArticles', write));
    await untilWaiting(db, 1);

    expect((await admin.post('/api/collections/keywords', { keyword: 'strike' })).status).toBe(201);
    await paused.commit().execute();
    await Promise.all(writes);
  });

  test('a process that is stopped with five saves waiting holds the lock once, and carries on later', async () => {
    const { admin, config, db, environment } = await startPortal();
    const DATABASE_URL = withTimeouts(config, { idle_in_transaction_session_timeout: 1500 });
    const { child, url } = await serve({ ...environment, DATABASE_URL, WATCHFLOOR_LOG_LEVEL: 'silent' });
    const { token } = (await admin.post('/api/tokens', { name: 'Writer', access: 'write', tlp: 'RED' })).body;
    const { saves } = await exclusively(db, 'geoArticles', async () => {
      const saves = Array.from({ length: 5 }, () => createClient(url, token).post(GEO, {}));
      await untilWaiting(db, 1);
      await createClient(url, token).get(GEO);
      child.kill('SIGSTOP');
      return { saves };
    });
    const healthy = await otherReplica(config, { lock_timeout: 4000 });
    expect(await exclusively(healthy, 'geoArticles', async () => 'done')).toBe('done');

    child.kill('SIGCONT');
    const statuses = (await Promise.all(saves)).map(({ status }) => status);
    expect(statuses.sort()).toEqual([201, 201, 201, 201, 503]);
    expect((await admin.get(GEO)).body.total).toBe(4);
  });

  test('its transaction is ended, the waiting write goes through, and it recovers', async () => {
    const { admin, config } = await startPortal();
    const other = await otherReplica(config, { idle_in_transaction_session_timeout: 300 });
    const paused = other.transaction().execute(async (trx) => {
      await sql`lock table articles in exclusive mode`.execute(trx);
      expect((await admin.post(GEO, {})).status).toBe(201);
    });
    expect(await paused.catch(outageOf)).toMatchObject({ status: 503 });
    expect(await exclusively(other, 'a name', async () => 'done')).toBe('done');
  });

  test('a write gives up on a lock and names the cause, but a migration waits and may pause', async () => {
    const { config, db } = await startPortal();
    const other = await otherReplica(config, { lock_timeout: 20, idle_in_transaction_session_timeout: 1000 });
    const { migrating } = await changeSchema(db, async () => {
      const migrating = changeSchema(other, () => setTimeout(1100, 'done'));
      await untilWaiting(db, 1);
      const refused = await exclusively(other, 'migrations', async () => 'done').catch(outageOf);
      expect(refused).toMatchObject({ status: 503, code: 'database-busy' });
      return { migrating };
    });
    expect(await migrating).toBe('done');
  });

  test('the timeouts hold without any setting', async () => {
    const { db } = await startPortal();
    const timeouts = sql`select current_setting('lock_timeout') as lock,
      current_setting('idle_in_transaction_session_timeout') as idle`;
    const read = async (trx) => (await timeouts.execute(trx)).rows[0];
    expect(await db.transaction().execute(read)).toEqual({ lock: '30s', idle: '15s' });
    expect(await atOneMoment(db, read)).toMatchObject({ idle: '10min' });
  });
});

test.runIf(ON_POSTGRES)('a replica that has closed its database holds no lock', async () => {
  const { config, db } = await startPortal();
  const other = await connect(config, createLog('silent'));
  await other.transaction().execute(async (trx) => {
    await sql`select pg_advisory_lock(7)`.execute(trx);
    // PostgreSQL drops these before it lets go of the lock, so the connection is slow to end.
    for (let table = 0; table < 300; table++)
      await sql`create temporary table ${sql.table(`slow_${table}`)} (id integer)`.execute(trx);
  });
  await other.destroy();
  const { rows } = await sql`select pg_try_advisory_xact_lock(7) as free`.execute(db);
  expect(rows).toEqual([{ free: true }]);
});

test.runIf(ON_POSTGRES)('closing gives up on a database that has fallen silent', async () => {
  const { config } = await startPortal();
  const url = new URL(config.databaseUrl);
  const target = { host: url.hostname, port: Number(url.port || 5432) };
  const sockets: Socket[] = [];
  const network = createServer({ allowHalfOpen: true }, (near) => {
    const far = createConnection(target);
    near.pipe(far).pipe(near);
    sockets.push(near, far);
  });
  await once(network.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => {
    for (const socket of sockets) socket.destroy();
    network.close();
  });
  url.host = `127.0.0.1:${(network.address() as AddressInfo).port}`;
  const other = await connect({ ...config, databaseUrl: url.href }, createLog('silent'));

  for (const socket of sockets) socket.unpipe();
  const closed = other.destroy().then(() => 'closed');
  expect(await Promise.race([closed, setTimeout(15_000, 'waiting', { ref: false })])).toBe('closed');
});
