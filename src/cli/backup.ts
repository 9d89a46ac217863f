import { join, resolve } from 'node:path';
import { Command } from 'commander';
import { backUp } from '#server/features/operations/index.ts';
import { readConfig } from '#server/platform/config/config.ts';
import { SECRET_FILE } from '#server/platform/data-folder.ts';
import { fromCommandLine } from './command-line.ts';
import { spareMemory } from './spare-memory.ts';

export function backupCommand(): Command {
  return new Command('backup')
    .description("write all data, but not the server's secret, to one file; the server may be running")
    .argument('<file>', 'a new file, or an earlier backup to replace')
    .action(async (file: string) => {
      spareMemory();
      const [config, path] = [readConfig(), resolve(file)];
      await fromCommandLine(() => backUp(config, path));
      const secret = config.secret ? 'WATCHFLOOR_SECRET' : join(config.dataFolder, SECRET_FILE);
      console.log(`Wrote ${path}. It is confidential and not encrypted.`);
      console.log(
        `It leaves out the server's secret (${secret}). Keep that separately: without it, second factors and channels must be set up again.`,
      );
    });
}
