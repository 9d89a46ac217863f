#!/usr/bin/env node
import { Command } from 'commander';
import { VERSION } from '#server/platform/installation.ts';
import { backupCommand } from './backup.ts';
import { collectCommand } from './collect.ts';
import { importCommand } from './import.ts';
import { restoreCommand } from './restore.ts';
import { serveCommand } from './serve.ts';
import { userCommand } from './user.ts';

const program = new Command('watchfloor')
  .description(
    'A self-hosted portal for security and threat-intelligence staff. Settings are environment variables.',
  )
  .version(VERSION)
  .addCommand(serveCommand())
  .addCommand(userCommand())
  .addCommand(importCommand())
  .addCommand(backupCommand())
  .addCommand(restoreCommand())
  .addCommand(collectCommand());

try {
  await program.parseAsync();
} catch (error) {
  console.error(`watchfloor: ${error instanceof Error ? error.message : error}`);
  process.exitCode = 1;
  // A connection that hangs must not keep a failed process alive.
  setTimeout(() => process.exit(), 1000).unref();
}
