import { STATUS_CODES } from 'node:http';
import { DAY, MINUTE, SECOND } from '../time.ts';
import { RequestFailure } from './request-failure.ts';

/** A host's mistake must not silence it for good. */
const LONGEST_WAIT_MS = 2 * DAY;

/** Timeout, conflict, misdirected, locked, too early and too many: the client errors that may pass by themselves. */
const PASSING_CLIENT_ERRORS = [408, 409, 421, 423, 425, 429];

export interface ReplyHead {
  status: number;
  header(name: string): string | undefined;
  /** The address after redirects. */
  url: string;
  /** With an error status, what the service says of it. Otherwise ''. */
  reason: string;
}

export function requireSuccess({ status, url, header, reason }: ReplyHead): void {
  if (status < 300) return;
  const waitMs = Math.min(requestedWait(header('retry-after') ?? ''), LONGEST_WAIT_MS);
  const answered = `${new URL(url).host} answered HTTP ${status} (${STATUS_CODES[status] ?? 'unknown'})`;
  const asked = waitMs > 0 ? `, and asked us to wait ${Math.ceil(waitMs / MINUTE)} min` : '';
  const said = reason && reason !== STATUS_CODES[status] ? ` It said: "${reason}"` : '';
  const isPermanent =
    status >= 400 && status < 500 && !PASSING_CLIENT_ERRORS.includes(status) && waitMs === 0;
  throw new RequestFailure(`${answered}${asked}.${said}`, { status, waitMs, isPermanent });
}

/** Retry-After is a number of seconds, or a date. */
function requestedWait(retryAfter: string): number {
  const waitMs = /^\d+$/.test(retryAfter) ? Number(retryAfter) * SECOND : Date.parse(retryAfter) - Date.now();
  return Number.isNaN(waitMs) ? 0 : Math.max(waitMs, 0);
}
