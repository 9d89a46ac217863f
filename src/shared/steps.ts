/** Long work that yields wherever it may be paused. The server runs it with `finishInSlices`, so that no request waits. */
export type Steps<Result> = Generator<void, Result>;

/** Without a pause, for input that is known to be short. */
export function finish<Result>(steps: Steps<Result>): Result {
  let step = steps.next();
  while (!step.done) step = steps.next();
  return step.value;
}
