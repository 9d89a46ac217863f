import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { startApp } from '#server/app.ts';
import { backUp } from '#server/features/operations/index.ts';
import { readConfig } from '#server/platform/config/config.ts';
import { SQLITE_FILE } from '#server/platform/database/open.ts';
import { PACKAGE_ROOT, VERSION } from '#server/platform/installation.ts';
import { createClient } from '#server/testing/client.ts';
import { addExampleData, EXAMPLE } from '#server/testing/example-data.ts';

// Run before each release. Every later version must then open what this one wrote.
const target = join(PACKAGE_ROOT, 'src/server/features/operations/backup/formats', VERSION);
const folder = await mkdtemp(join(tmpdir(), 'watchfloor-format-'));
const config = readConfig({
  PORT: '0',
  WATCHFLOOR_DATA: folder,
  WATCHFLOOR_OFFLINE: '1',
  WATCHFLOOR_ALLOW_HOSTS: '127.0.0.1',
  WATCHFLOOR_LOG_LEVEL: 'error',
  WATCHFLOOR_SECRET: EXAMPLE.secret,
  WATCHFLOOR_ADMIN_EMAIL: EXAMPLE.email,
  WATCHFLOOR_ADMIN_PASSWORD: EXAMPLE.password,
});

try {
  const app = await startApp(config);
  try {
    const admin = createClient(app.localUrl);
    await admin.signIn(EXAMPLE.email, EXAMPLE.password);
    await addExampleData(admin);
  } finally {
    await app.stop();
  }
  // The database is read first, because a backup records its own path there.
  await writeFile(`${target}.sqlite.gz`, gzipSync(await readFile(join(folder, SQLITE_FILE))));
  await backUp(config, `${target}.backup`);
  console.log(`Wrote ${target}.backup and ${target}.sqlite.gz`);
} finally {
  await rm(folder, { recursive: true });
}
