import { setTimeout } from 'node:timers/promises';
import { sql } from 'kysely';
import { expect, inject, onTestFinished, test } from 'vitest';
import { MINUTE } from '#server/platform/time.ts';
import { createClient } from '#server/testing/client.ts';
import { ADMIN_EMAIL, PASSWORD, startPortal, TEST_SETTINGS } from '#server/testing/portal.ts';
import { serve } from '#server/testing/program.ts';
import { createStorage, ON_POSTGRES } from '#server/testing/storage.ts';

const GEO = '/api/collections/geoArticles';
const KILLS = 30;
const WRITERS = 4;

test.skipIf(ON_POSTGRES)(
  `${KILLS} kills during writes lose no acknowledged write`,
  { timeout: 10 * MINUTE },
  async () => {
    const { environment, remove } = await createStorage({ copyOf: inject('prepared') });
    onTestFinished(remove);
    const settings = { ...TEST_SETTINGS, ...environment };
    const acknowledged = new Map();
    let token = '';
    let count = 0;

    async function write(client) {
      const id = `article-${count++}`;
      const { status, body } = await client.post(GEO, { id, title: `Title of ${id}` });
      if (status === 201) acknowledged.set(id, body);
      return status;
    }
    async function writeUntilKilled(client) {
      let status = 201;
      while (status === 201) status = await write(client).catch(() => 'killed');
      return status;
    }

    for (let kill = 0; kill < KILLS; kill++) {
      const { child, ended, url } = await serve(settings);
      if (!token) {
        const admin = createClient(url);
        await admin.signIn(ADMIN_EMAIL, PASSWORD);
        token = (await admin.post('/api/tokens', { name: 'Writer', access: 'write', tlp: 'RED' })).body.token;
      }
      const client = createClient(url, token);
      expect(await write(client)).toBe(201);
      const writers = Array.from({ length: WRITERS }, () => writeUntilKilled(client));
      await setTimeout(10 + 3 * kill);
      child.kill('SIGKILL');
      await ended;
      expect(new Set(await Promise.all(writers))).toEqual(new Set(['killed']));
    }

    const { admin, db } = await startPortal(settings);
    expect(acknowledged.size).toBeGreaterThan(KILLS);
    for (const [id, document] of acknowledged)
      expect((await admin.get(`${GEO}/${id}`)).body).toEqual(document);
    // A write that was not acknowledged may be there, but only whole.
    const { total } = (await admin.get(GEO)).body;
    expect((await admin.get('/api/search?q=title of')).body.total).toBe(total);
    expect(await db.selectFrom('article_revisions').select('version').execute()).toHaveLength(total);
    expect((await sql`pragma integrity_check`.execute(db)).rows).toEqual([{ integrity_check: 'ok' }]);
  },
);
