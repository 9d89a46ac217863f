import { actingAs } from '#server/platform/audit.ts';

/** The audit record names the command line as the doer of `work`. */
export function fromCommandLine<Result>(work: () => Result): Result {
  return actingAs({ who: 'command line', address: '' }, work);
}
