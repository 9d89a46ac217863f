import { chmodSync, statSync, writeFileSync } from 'node:fs';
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

const modeOf = (path) => statSync(path).mode & 0o777;

test('a shared folder keeps its permissions, and a secret that was copied into it is made private', async () => {
  const folder = await scratchFolder();
  chmodSync(folder, 0o775);
  writeFileSync(join(folder, 'secret'), 's'.repeat(40), { mode: 0o644 });
  storedSecret(folder);
  expect(modeOf(folder)).toBe(0o775);
  expect(modeOf(join(folder, 'secret'))).toBe(0o600);
});

test('a folder that is made for the data is private', async () => {
  const folder = join(await scratchFolder(), 'data');
  storedSecret(folder);
  expect(modeOf(folder)).toBe(0o700);
});
