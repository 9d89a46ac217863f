import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Command } from 'commander';
import { startApp } from '#server/app.ts';
import { demoConfig } from '#server/features/demo/index.ts';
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
  const app = await startApp(config);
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
    );
  }
  console.log(lines.join('\n'));

  await asked;
  await app.stop();
  // A connection to a mail server that never answered must not keep the process alive.
  setTimeout(() => process.exit(), 2000).unref();
}
