import { expect, onTestFinished, test, vi } from 'vitest';
import { inBatches, inSlices, repeatInSlices } from './pacing.ts';

test('the event loop gets a turn when a slice is used up, and not before', async () => {
  vi.useFakeTimers({ toFake: ['performance'] });
  onTestFinished(() => void vi.useRealTimers());
  const events = [];
  setImmediate(() => events.push('request'));
  for await (const item of inSlices([1, 2, 3])) {
    events.push(item);
    vi.advanceTimersByTime(3);
  }
  expect(events).toEqual([1, 2, 'request', 3]);
});

test('a list ends with the batch in which it is asked to stop', async () => {
  const controller = new AbortController();
  const batches = [];
  for await (const batch of inBatches([1, 2, 3, 4, 5], 2, controller.signal)) {
    if (batches.push(batch) === 2) controller.abort();
  }
  expect(batches).toEqual([
    [1, 2],
    [3, 4],
  ]);
});

test('a step is repeated until it has no more to do', async () => {
  let steps = 0;
  await repeatInSlices(async () => ++steps < 3);
  expect(steps).toBe(3);
});

test('an endless step lets in the timer that stops it', async () => {
  const stopping = AbortSignal.timeout(1);
  await repeatInSlices(async () => true, stopping);
  expect(stopping.aborted).toBe(true);
});
