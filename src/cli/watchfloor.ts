#!/usr/bin/env node
import { Command } from 'commander';
import { VERSION } from '#server/platform/installation.ts';
import { reasonOf } from '#server/platform/refusal.ts';

/** Only the command that is asked for is loaded: a backup has no use for the server's code, nor the memory for it. */
const COMMANDS = new Map<string, () => Promise<Command>>([
  ['serve', async () => (await import('./serve.ts')).serveCommand()],
  ['user', async () => (await import('./user.ts')).userCommand()],
  ['import', async () => (await import('./import.ts')).importCommand()],
  ['backup', async () => (await import('./backup.ts')).backupCommand()],
  ['restore', async () => (await import('./backup.ts')).restoreCommand()],
  ['collect', async () => (await import('./collect.ts')).collectCommand()],
]);

const program = new Command('watchfloor')
  .description(
    'A self-hosted portal for security and threat-intelligence staff. Settings are environment variables.',
  )
  .version(VERSION);

const asked = COMMANDS.get(process.argv[2] ?? '');
for (const load of asked ? [asked] : COMMANDS.values()) program.addCommand(await load());

try {
  await program.parseAsync();
} catch (error) {
  console.error(`watchfloor: ${reasonOf(error)}`);
  process.exitCode = 1;
  // A connection that hangs must not keep a failed process alive.
  setTimeout(() => process.exit(), 1000).unref();
}
