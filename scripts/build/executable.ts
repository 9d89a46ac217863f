import { chmod } from 'node:fs/promises';
import { join } from 'node:path';
import type { Plugin } from 'vite';

/** Lets every built file that starts with a shebang be run as a program. */
export function executable(): Plugin {
  return {
    name: 'executable',
    async writeBundle({ dir = '' }, bundle): Promise<void> {
      for (const file of Object.values(bundle)) {
        if (file.type === 'chunk' && file.code.startsWith('#!')) await chmod(join(dir, file.fileName), 0o755);
      }
    },
  };
}
