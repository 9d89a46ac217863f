import { onTestFinished, vi } from 'vitest';

/** Moves the date forward for the rest of the test. Timers stay real. */
export function advanceClock(milliseconds: number): void {
  const now = Date.now() + milliseconds;
  vi.useFakeTimers({ toFake: ['Date'], now, shouldAdvanceTime: true });
  vi.setSystemTime(now);
  onTestFinished(() => {
    vi.useRealTimers();
  });
}
