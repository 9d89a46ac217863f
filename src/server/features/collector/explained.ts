import type { Log } from '#server/platform/log.ts';
import { RequestFailure } from '#server/platform/outbound/failures.ts';
import { ShuttingDown } from '#server/platform/outbound/outbound.ts';
import { UnreadableReply } from '#server/sources/source-kind.ts';

/** The failure in words that an admin may be shown. A shutdown is no failure of the source, and is thrown on. */
export function explained(cause: unknown, log: Log): RequestFailure | UnreadableReply {
  if (cause instanceof ShuttingDown) throw cause;
  if (cause instanceof RequestFailure || cause instanceof UnreadableReply) return cause;
  log.error({ err: cause }, 'A reply could not be processed');
  return new UnreadableReply("The reply could not be processed. The cause is in the server's log.");
}
