import { Refusal } from '../refusal.ts';

/** For a token's write that touches what it may not read. `what` is, say, 'Document 7'. */
export function refuseAsAboveCeiling(what: string): never {
  throw new Refusal('forbidden', `${what} is marked above the token's ceiling.`);
}
