import { STATUS_CODES } from 'node:http';
import { DAY, MINUTE, SECOND } from '../time.ts';
import { RequestFailure } from './request-failure.ts';

/** A host's mistake must not silence it for good. */
const LONGEST_WAIT_MS = 2 * DAY;

export interface ReplyHead {
  status: number;
  header(name: string): string | undefined;
  /** The address after redirects. */
  url: string;
}

export function requireSuccess({ status, url, header }: ReplyHead): void {
  if (status < 300) return;
  const waitMs = Math.min(requestedWait(header('retry-after') ?? ''), LONGEST_WAIT_MS);
  const answered = `${new URL(url).host} answered HTTP ${status} (${STATUS_CODES[status] ?? 'unknown'})`;
  const asked = waitMs > 0 ? `, and asked us to wait ${Math.ceil(waitMs / MINUTE)} min` : '';
  throw new RequestFailure(`${answered}${asked}.`, waitMs);
}

/** Retry-After is a number of seconds, or a date. */
function requestedWait(retryAfter: string): number {
  const waitMs = /^\d+$/.test(retryAfter) ? Number(retryAfter) * SECOND : Date.parse(retryAfter) - Date.now();
  return Number.isNaN(waitMs) ? 0 : Math.max(waitMs, 0);
}
