import { once } from 'node:events';
import { setImmediate } from 'node:timers/promises';
import { expect, onTestFinished, test, vi } from 'vitest';
import { startScheduler } from './scheduler.ts';

function start(job) {
  const log = { error: vi.fn() };
  const scheduler = startScheduler([{ name: 'work', everyMs: 1, ...job }], log);
  onTestFinished(() => scheduler.stop());
  return { ...scheduler, log };
}

test('a job that fails is logged, and runs again', async () => {
  const run = vi.fn().mockRejectedValueOnce(new Error('The disk is full'));
  const { log } = start({ run });
  await expect.poll(() => run.mock.calls.length).toBeGreaterThan(1);
  expect(log.error.mock.calls).toMatchObject([[{ job: 'work' }, 'A scheduled job failed']]);
});

test('a slow key runs once and holds up no other, and stopping waits for it', async () => {
  const runs = { slow: 0, failing: 0, quick: 0 };
  let hasEnded = false;
  const { stop, log } = start({
    dueKeys: async () => Object.keys(runs),
    async run(key, stopping) {
      runs[key]++;
      if (key === 'failing') throw new Error('No answer');
      if (key === 'quick') return;
      await once(stopping, 'abort');
      hasEnded = await setImmediate(true);
    },
  });
  await expect.poll(() => Math.min(runs.quick, runs.failing)).toBeGreaterThan(2);
  await stop();
  expect(runs.slow).toBe(1);
  expect(hasEnded).toBe(true);
  expect(log.error.mock.calls[0][0]).toMatchObject({ job: 'work', key: 'failing' });
});

test('keys past the limit start as runs end, and none starts after the stop', async () => {
  const ends = new Map();
  const { stop } = start({
    everyMs: 60_000,
    atOnce: 2,
    dueKeys: async () => ['a', 'b', 'c', 'd'],
    run: (key) => new Promise((end) => ends.set(key, end)),
  });
  await expect.poll(() => [...ends.keys()]).toEqual(['a', 'b']);
  ends.get('b')();
  await expect.poll(() => [...ends.keys()]).toEqual(['a', 'b', 'c']);

  const stopped = stop();
  for (const end of ends.values()) end();
  await stopped;
  expect([...ends.keys()]).toEqual(['a', 'b', 'c']);
});
