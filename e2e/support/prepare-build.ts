import { execFileSync } from 'node:child_process';
import { scratch } from './scratch.ts';

const SCRATCH_BUILD = ['node_modules/vite/bin/vite.js', 'build', '--mode=scratch', '--logLevel=warn'];

/** Runs once before the tests, so that they never see a stale build. */
export default function prepareBuild(): void {
  const command = scratch
    ? [...SCRATCH_BUILD, '--outDir', scratch.webRoot]
    : ['scripts/build.mjs', '--if-stale'];
  execFileSync(process.execPath, command, { cwd: new URL('../..', import.meta.url), stdio: 'inherit' });
}
