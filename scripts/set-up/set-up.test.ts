import { mkdirSync, mkdtempSync, renameSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { fingerprint } from './bundles.mjs';
import { satisfies } from './node-version.mjs';
import { matchesLock } from './packages.mjs';

test.each([
  ['18.20.4', false],
  ['20.9.0', false],
  ['20.19.0', true],
  ['21.7.3', false],
  ['22.11.0', false],
  ['22.12.0', true],
  ['24.0.0', true],
])('Node.js %s is supported: %s', (version, supported) => {
  expect(satisfies(version, '^20.19.0 || >=22.12.0')).toBe(supported);
});

test('packages are installed again only when they differ from the lock file', () => {
  const locked = {
    '': { version: '1.0.0' },
    'node_modules/a': { version: '2.0.0' },
    'node_modules/a-windows': { version: '2.0.0', optional: true },
  };
  expect(matchesLock(locked, { 'node_modules/a': { version: '2.0.0' } })).toBe(true);
  expect(matchesLock(locked, { 'node_modules/a': { version: '1.9.0' } })).toBe(false);
  expect(matchesLock(locked, {})).toBe(false);
});

test('a build goes stale when a source is edited or renamed, not when it is touched or a test changes', () => {
  const root = mkdtempSync(join(tmpdir(), 'watchfloor-sources-'));
  onTestFinished(() => rmSync(root, { recursive: true }));
  const source = join(root, 'src/a.ts');
  mkdirSync(join(root, 'src'));
  writeFileSync(source, 'one');
  const first = fingerprint(root, ['src']);

  utimesSync(source, 0, 0);
  writeFileSync(join(root, 'src/a.test.ts'), 'a test');
  expect(fingerprint(root, ['src'])).toBe(first);

  writeFileSync(source, 'two');
  const edited = fingerprint(root, ['src']);
  expect(edited).not.toBe(first);

  renameSync(source, join(root, 'src/b.ts'));
  expect(fingerprint(root, ['src'])).not.toBe(edited);
});
