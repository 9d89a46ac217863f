import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder } from '../testing/backups.ts';
import { storedSecret } from './data-folder.ts';

test.each(['', '\n', 'cut short'])('a secret file that holds %j is refused by name', async (content) => {
  const folder = await scratchFolder();
  const path = join(folder, 'secret');
  writeFileSync(path, content);
  expect(() => storedSecret(folder)).toThrow(path);
});
