import { resolve } from 'node:path';
import { Command } from 'commander';
import { type Restored, restore } from '#server/features/operations/index.ts';
import { readConfig } from '#server/platform/config/config.ts';
import { fromCommandLine } from './command-line.ts';
import { spareMemory } from './spare-memory.ts';

export function restoreCommand(): Command {
  return new Command('restore')
    .description('read a backup into an empty SQLite or PostgreSQL database, all or nothing')
    .argument('<file>', 'a file that `watchfloor backup` wrote')
    .action(async (file: string) => {
      spareMemory();
      const restored = await fromCommandLine(() => restore(readConfig(), resolve(file)));
      console.log(describe(restored).join('\n'));
    });
}

function describe({ createdAt, foreignTables, unreadable: { secondFactors, channels } }: Restored): string[] {
  const lines = [`Restored the backup of ${createdAt}. Everyone signs in again, with the same password.`];
  if (foreignTables.length > 0) {
    lines.push(`These tables are not Watchfloor's, and were left out: ${foreignTables.join(', ')}.`);
  }
  if (secondFactors.length + channels.length > 0) {
    lines.push(
      'These were saved under another server secret. Put that secret back, or set them up again:',
      ...secondFactors.map((email) => `  Second factor: ${email}`),
      ...channels.map((name) => `  Channel: ${name}`),
    );
  }
  if (secondFactors.length > 0) {
    lines.push(
      'A password alone still does not open those accounts: each needs one of its recovery codes, or `watchfloor user reset-second-factor <email>`.',
    );
  }
  return lines;
}
