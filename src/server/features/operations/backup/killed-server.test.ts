import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { sql } from 'kysely';
import { build } from 'vite';
import { expect, onTestFinished, test } from 'vitest';
import { PACKAGE_ROOT } from '#server/platform/installation.ts';
import { MINUTE } from '#server/platform/time.ts';
import { emptyInstallation } from '#server/testing/backups.ts';
import { createClient } from '#server/testing/client.ts';
import { ADMIN_EMAIL, PASSWORD, startPortal } from '#server/testing/portal.ts';
import { ON_POSTGRES } from '#server/testing/storage.ts';

const GEO = '/api/collections/geoArticles';
const KILLS = 30;
const WRITERS = 4;

/** Built, the server starts several times faster than from its source. */
async function buildProgram() {
  const cache = join(PACKAGE_ROOT, 'node_modules', '.cache');
  mkdirSync(cache, { recursive: true });
  const outDir = mkdtempSync(join(cache, 'watchfloor-'));
  onTestFinished(() => rmSync(outDir, { recursive: true }));
  await build({
    configFile: join(PACKAGE_ROOT, 'vite.server.config.ts'),
    logLevel: 'error',
    build: { outDir },
  });
  return join(outDir, 'watchfloor.js');
}

async function serve(program, env) {
  const child = spawn(process.execPath, [program, 'serve'], { env, stdio: ['ignore', 'pipe', 'inherit'] });
  onTestFinished(() => void child.kill('SIGKILL'));
  const ended = once(child, 'exit');
  const [greeting] = await Promise.race([once(child.stdout, 'data'), ended]);
  expect(String(greeting)).toContain('ready at');
  return { child, ended, url: String(greeting).match(/ready at (\S+)/)[1] };
}

test.skipIf(ON_POSTGRES)(
  `${KILLS} kills during writes lose no acknowledged write`,
  { timeout: 10 * MINUTE },
  async () => {
    const program = await buildProgram();
    const settings = {
      ...(await emptyInstallation()),
      WATCHFLOOR_ADMIN_EMAIL: ADMIN_EMAIL,
      WATCHFLOOR_ADMIN_PASSWORD: PASSWORD,
    };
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
      const { child, ended, url } = await serve(program, settings);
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
