import { fork, type Serializable } from 'node:child_process';
import { basename, join } from 'node:path';
import { FROM_SOURCE, PACKAGE_ROOT } from './installation.ts';
import { MINUTE } from './time.ts';

/**
 * Asks one question of a program that calls `answerParent`, so that long synchronous work stalls no request
 * and can be stopped. `source` is its path under `src/server`, and must be an input of the server's build.
 */
export function askSideProcess<Answer>(source: string, question: Serializable): Promise<Answer> {
  const program = FROM_SOURCE
    ? join(PACKAGE_ROOT, 'src', 'server', source)
    : join(PACKAGE_ROOT, 'dist', `${basename(source, '.ts')}.js`);
  const child = fork(program, {
    cwd: PACKAGE_ROOT,
    execArgv: FROM_SOURCE ? ['--import', 'tsx'] : [],
    serialization: 'advanced',
    timeout: MINUTE,
  });
  return new Promise((resolve, reject) => {
    child.on('error', reject);
    child.on('close', (code, signal) => reject(new Error(`${source} ended with ${signal ?? code}.`)));
    child.on('message', (answer: Answer) => {
      resolve(answer);
      child.kill();
    });
    child.send(question);
  });
}

export function answerParent<Question, Answer>(answer: (question: Question) => Answer): void {
  process.on('message', (question: Question) => process.send?.(answer(question)));
}
