import { readdirSync, readFileSync } from 'node:fs';
import { join, sep } from 'node:path';
import packageJson from '../../package.json' with { type: 'json' };
import { readModule } from './module.ts';
import { findBreaches } from './rules.ts';

const src = join(import.meta.dirname, '../../src');
const modules = readdirSync(src, { recursive: true, encoding: 'utf8' })
  .filter((path) => /\.tsx?$/.test(path))
  .map((path) => readModule(path.replaceAll(sep, '/'), readFileSync(join(src, path), 'utf8')));

const breaches = findBreaches(modules, Object.keys(packageJson.dependencies));
for (const breach of breaches) console.error(breach);
console.log(`Import rules: checked ${modules.length} files, breaches: ${breaches.length}.`);
process.exitCode = breaches.length > 0 ? 1 : 0;
