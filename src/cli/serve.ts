import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { Command } from 'commander';
import type { App } from '#server/app.ts';
import { DEMO_ACCOUNTS, demoConfig } from '#server/features/demo/index.ts';
import { type Config, readConfig } from '#server/platform/config/config.ts';

export function serveCommand(): Command {
  return new Command('serve')
    .description('serve the portal and collect its sources')
    .option('--demo', 'serve invented example data from a temporary folder, and collect nothing')
    .action(({ demo }: { demo?: true }) => (demo ? serveDemo(readConfig()) : serve(readConfig())));
}

async function serveDemo(config: Config): Promise<void> {
  const folder = await mkdtemp(join(tmpdir(), 'watchfloor-demo-'));
  try {
    await serve(demoConfig(config, folder));
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

async function serve(config: Config): Promise<void> {
  // Where memory is plentiful, V8 lets the heap grow to four times what is in use before it collects.
  setFlagsFromString('--heap-growing-percent=50');
  const app = await loadAndStart(config);
  // The listeners stay, because npm and a terminal may each pass on the same signal.
  const asked = new Promise((resolve) => process.on('SIGINT', resolve).on('SIGTERM', resolve));

  const lines = [`Watchfloor is ready at ${app.url}`];
  if (app.setUpUrl)
    lines.push(`Create the first admin at ${app.setUpUrl}`, 'That link works once, for an hour.');
  if (config.demo && config.firstAdmin) {
    lines.push(
      'This is the demo: everything in it is invented, and is removed when you stop it. Sign in with',
      `  Email:    ${config.firstAdmin.email}`,
      `  Password: ${config.firstAdmin.password}`,
      `That is an admin. With the same password, ${DEMO_ACCOUNTS.user} is a writer and ${DEMO_ACCOUNTS.reader} a reader.`,
    );
  }
  console.log(lines.join('\n'));

  await asked;
  await app.stop();
  // A connection to a mail server that never answered must not keep the process alive.
  setTimeout(() => process.exit(), 2000).unref();
}

/** By then the jobs have had their first turn, and have loaded what they keep. */
const SETTLED_MS = 2000;

/**
 * Nearly all that the start allocates stays, which V8 takes as a reason to grow its space for new objects
 * from 2 to 32 MB. So that space may grow only afterwards, when there is work that needs it.
 */
async function loadAndStart(config: Config): Promise<App> {
  const growBy = (factor: number): void => setFlagsFromString(`--semi-space-growth-factor=${factor}`);
  growBy(1);
  // Starting a thread resets the factor.
  process.once('worker', (worker) => worker.once('online', () => growBy(1)));
  const { startApp } = await import('#server/app.ts');
  return startApp(config).finally(() => setTimeout(growBy, SETTLED_MS, 2).unref());
}
