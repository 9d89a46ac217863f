import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { Worker } from 'node:worker_threads';
import { sql } from 'kysely';
import { expect, onTestFinished, test, vi } from 'vitest';
import { createStorage, ON_POSTGRES } from '#server/testing/storage.ts';
import { readConfig } from '../config/config.ts';
import { createLog } from '../log.ts';
import { OFF_THREAD } from './driver.ts';
import { atOneMoment, engineOf } from './engine-of.ts';
import { connect, SQLITE_FILE } from './open.ts';
import { outageOf } from './outage.ts';

const onSqlite = test.skipIf(ON_POSTGRES);

async function emptyDatabase() {
  const storage = await createStorage();
  onTestFinished(storage.remove);
  const config = readConfig(storage.environment);
  return { config, open: () => opened(config) };
}

async function opened(config) {
  const db = await connect(config, createLog('silent'));
  onTestFinished(() => db.destroy());
  return db;
}

async function withNotes() {
  const { config, open } = await emptyDatabase();
  const db = await open();
  await sql`create table notes (text text unique)`.execute(db);
  return { config, db, open };
}

const add = (db, text) => db.insertInto('notes').values({ text }).execute();
const notes = async (db) =>
  (await db.selectFrom('notes').select('text').orderBy('text').execute()).map(({ text }) => text);

const SLOW_COUNT = sql`with recursive n(i) as (select 1 union all select i + 1 from n where i < 300000)
  select count(*) as total from n`;

/** How many times the event loop turned while `work` ran. */
async function turnsDuring(work) {
  let done = false;
  const finished = work().finally(() => {
    done = true;
  });
  let turns = 0;
  for (await setImmediate(); !done; await setImmediate()) turns++;
  await finished;
  return turns;
}

test('reads are answered during a transaction, and see its writes only once it has committed', async () => {
  const { db } = await withNotes();
  await db.transaction().execute(async (trx) => {
    await add(trx, 'new');
    expect(await notes(trx)).toEqual(['new']);
    expect(await notes(db)).toEqual([]);
    expect(await notes(db.withPlugin(OFF_THREAD))).toEqual([]);
    expect(await atOneMoment(db, notes)).toEqual([]);
  });
  expect(await notes(db)).toEqual(['new']);
  expect(await notes(db.withPlugin(OFF_THREAD))).toEqual(['new']);
});

test('a snapshot keeps its moment to itself, and takes no writes', async () => {
  const { db } = await withNotes();
  await atOneMoment(db, async (snapshot) => {
    expect(await notes(snapshot)).toEqual([]);
    await add(db, 'later');
    expect(await notes(db)).toEqual(['later']);
    expect(await atOneMoment(db, notes)).toEqual(['later']);
    expect(await notes(snapshot)).toEqual([]);
  });
  await expect(atOneMoment(db, (snapshot) => add(snapshot, 'no'))).rejects.toThrow(/read-?only/);
});

test('a lone write is not undone with a transaction that was under way', async () => {
  const { db } = await withNotes();
  let lone = Promise.resolve();
  const failed = db.transaction().execute(async (trx) => {
    await add(trx, 'undone');
    lone = add(db, 'kept');
    await add(trx, 'undone');
  });
  await expect(failed).rejects.toThrow(/unique/i);
  await lone;
  expect(await notes(db)).toEqual(['kept']);
});

test('a write that begins with `with` is known as one', async () => {
  const { db } = await withNotes();
  await sql`with new as (select 'a' as text) insert into notes select text from new`.execute(db);
  expect(await notes(db)).toEqual(['a']);
});

test('`select *` follows a change of the columns', async () => {
  const { db } = await withNotes();
  await add(db, 'a');
  expect(await db.selectFrom('notes').selectAll().execute()).toEqual([{ text: 'a' }]);
  await sql`alter table notes rename column text to body`.execute(db);
  expect(await db.selectFrom('notes').selectAll().execute()).toEqual([{ body: 'a' }]);
});

onSqlite('bytes come back as they were stored, on either thread', async () => {
  const { db } = await withNotes();
  const bytes = Buffer.alloc(100_000, 'ab\0');
  await add(db, bytes);
  expect((await notes(db))[0].equals(bytes)).toBe(true);
  expect((await db.transaction().execute(notes))[0].equals(bytes)).toBe(true);
});

onSqlite('a streamed read survives a garbage collection', async () => {
  const { db } = await withNotes();
  for (const text of ['a', 'b', 'c']) await add(db, text);
  setFlagsFromString('--expose-gc');
  const streamed = [];
  for await (const { text } of db.selectFrom('notes').selectAll().stream()) {
    streamed.push(text);
    runInNewContext('gc')();
    await setImmediate();
  }
  expect(streamed).toEqual(['a', 'b', 'c']);
});

onSqlite('the event loop turns during a slow statement, and during many quick ones', async () => {
  const { db } = await withNotes();
  expect(await turnsDuring(() => SLOW_COUNT.execute(db))).toBe(0);
  expect(await turnsDuring(() => SLOW_COUNT.execute(db.withPlugin(OFF_THREAD)))).toBeGreaterThan(1);
  const count = db.selectFrom(sql`(${SLOW_COUNT})`.as('counted')).selectAll();
  expect(await turnsDuring(() => count.withPlugin(OFF_THREAD).execute())).toBeGreaterThan(1);
  expect(await turnsDuring(() => count.execute())).toBe(0);
  await db.transaction().execute(async (trx) => {
    expect(await turnsDuring(() => SLOW_COUNT.execute(trx))).toBeGreaterThan(1);
    const addMany = async () => {
      for (let note = 0; note < 900; note++) await add(trx, note);
    };
    expect(await turnsDuring(addMany)).toBeGreaterThan(1);
  });
});

onSqlite('a transaction that a full disk has undone stores nothing more', async () => {
  const { db } = await withNotes();
  await sql`pragma max_page_count = 1`.execute(db);
  const failure = await db
    .transaction()
    .execute(async (trx) => {
      await add(trx, 'first');
      await add(trx, 'long'.repeat(9000)).catch(() => add(trx, 'second'));
    })
    .catch(outageOf);
  expect(failure).toMatchObject({ code: 'disk-full' });
  expect(await notes(db)).toEqual([]);
});

onSqlite('outages are told apart, also in a statement that returns rows', async () => {
  const { db, open } = await withNotes();
  const outage = (text) => db.insertInto('notes').values({ text }).returningAll().execute().catch(outageOf);
  await add(db, 'taken');
  expect(await outage('taken')).toBeNull();

  await sql`pragma busy_timeout = 0`.execute(db);
  const locked = await (await open()).transaction().execute(() => outage('a'));
  expect(locked).toMatchObject({ code: 'database-busy' });

  await sql`pragma max_page_count = 1`.execute(db);
  expect(await outage('long'.repeat(9000))).toMatchObject({ code: 'disk-full' });
  await sql`pragma query_only = on`.execute(db);
  expect(await outage('a')).toMatchObject({ code: 'disk-fault' });
});

onSqlite('a writing thread that ends loses only its open transaction, and is replaced', async () => {
  const started = vi.spyOn(Worker.prototype, 'ref');
  onTestFinished(() => started.mockRestore());
  const { db } = await withNotes();
  await add(db, 'before');
  const cut = db.transaction().execute(async (trx) => {
    await add(trx, 'lost');
    await started.mock.contexts.at(-1).terminate();
    await add(trx, 'lost too');
  });
  expect(await cut.catch(outageOf)).toMatchObject({ status: 503 });
  await add(db, 'later');
  expect(await notes(db)).toEqual(['before', 'later']);
});

onSqlite('closing lets waiting writes finish, and leaves everything in the one file', async () => {
  const { config, db } = await withNotes();
  const writes = Promise.all([add(db, 'a'), add(db, 'b')]);
  await setImmediate();
  await db.destroy();
  await writes;

  const copy = await emptyDatabase();
  copyFileSync(join(config.dataFolder, SQLITE_FILE), join(copy.config.dataFolder, SQLITE_FILE));
  expect(await notes(await copy.open())).toEqual(['a', 'b']);
});

onSqlite('scrubbing says when a snapshot still needs the log', async () => {
  const { db } = await withNotes();
  await atOneMoment(db, async (snapshot) => {
    await notes(snapshot);
    await add(db, 'later');
    expect(await engineOf(db).scrub(db)).toBe(false);
  });
  expect(await engineOf(db).scrub(db)).toBe(true);
});
