import { STATUS_CODES } from 'node:http';
import querystring from 'node:querystring';
import { cut, oneLine } from '#shared/text.ts';
import { codeOf, reasonOf } from '../refusal.ts';
import { DAY, MINUTE, SECOND } from '../time.ts';

interface Circumstances {
  status?: number;
  waitMs?: number;
  isPermanent?: boolean;
}

/** The message is shown to admins, so it says in plain words what went wrong. */
export class RequestFailure extends Error {
  /** How long the host asked to be left alone. */
  readonly waitMs: number;
  /** The same request would be refused again. */
  readonly isPermanent: boolean;
  /** The HTTP status, if the host answered. */
  readonly status: number | undefined;

  constructor(message: string, { status, waitMs = 0, isPermanent = false }: Circumstances = {}) {
    super(message);
    this.status = status;
    this.isPermanent = isPermanent;
    this.waitMs = waitMs;
  }
}

const REASONS: Readonly<Record<string, string>> = {
  ENOTFOUND: 'could not be found. Check the address, and the network connection of the server',
  EAI_AGAIN: 'could not be looked up. The server may have no network connection',
  ENETUNREACH: 'could not be reached. The server may have no network connection',
  EHOSTUNREACH: 'could not be reached',
  ECONNREFUSED: 'refused the connection',
  ECONNRESET: 'closed the connection before its reply was complete',
  UND_ERR_SOCKET: 'closed the connection before its reply was complete',
  UND_ERR_RES_CONTENT_LENGTH_MISMATCH: 'sent a reply that was cut off',
  ETIMEDOUT: 'did not accept the connection in time',
  UND_ERR_CONNECT_TIMEOUT: 'did not accept the connection in time',
  Z_BUF_ERROR: 'sent a compressed reply that was cut off',
  Z_DATA_ERROR: 'sent a compressed reply that is damaged',
};

/** Names the host and never the whole address, which may hold a key. */
export function explainFailure(error: unknown, host: string): RequestFailure {
  if (error instanceof RequestFailure) return error;
  const code = codeOf(error);
  const detail = reasonOf(error);
  if (/CERT|TLS|SSL|UNABLE_TO_VERIFY/.test(code)) {
    return new RequestFailure(`${host} could not be reached securely: ${detail}.`);
  }
  return new RequestFailure(`${host} ${REASONS[code] ?? `could not be read: ${detail}`}.`);
}

/** Caps Retry-After, so that a mistaken value can't stop a source or a channel for good. */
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

const LONGEST_REASON = 200;
const HIDDEN = '[hidden]';

/** Where services put their reason in JSON, the most telling first. */
const REASON_FIELDS = ['error_description', 'message', 'detail', 'error', 'errors', 'title', 'description'];
const DEEPEST_REASON = 4;
/** A web page's title, or the message of a storage service's XML. */
const REASON_ELEMENT = /<(?:title|message)>([^<]*)</i;

/** What an error reply's body says, or ''. */
export function reasonIn(body: string): string {
  const text = body.trim();
  if (text.startsWith('<')) return REASON_ELEMENT.exec(text)?.[1] ?? '';
  if (!/^[{["]/.test(text)) return text;
  try {
    return reasonInJson(JSON.parse(text), DEEPEST_REASON);
  } catch {
    return text;
  }
}

function reasonInJson(value: unknown, depth: number): string {
  if (typeof value === 'string') return value;
  if (typeof value !== 'object' || value === null || depth === 0) return '';
  const inner = Array.isArray(value) ? [value[0]] : REASON_FIELDS.map((name) => Reflect.get(value, name));
  return inner.map((part) => reasonInJson(part, depth - 1)).find(Boolean) ?? '';
}

/** A service's words, fit to be stored and shown: one short line, without the secrets that it may repeat. */
export function quotable(words: string, secrets: string[]): string {
  const spellings = secrets.flatMap((secret) => [secret, querystring.unescape(secret), inBase64(secret)]);
  // The longest first, or hiding a part would leave the rest of the whole in view.
  const longestFirst = spellings.filter(Boolean).sort((a, b) => b.length - a.length);
  const plain = oneLine(words.toWellFormed().replace(/[\p{Cf}\ufffd]/gu, ''));
  const hidden = longestFirst.reduce((text, secret) => text.replaceAll(secret, HIDDEN), plain);
  return cut(hidden, LONGEST_REASON);
}

/** Basic authentication and SMTP send logins in Base64, and a service may echo them so. */
function inBase64(secret: string): string {
  return Buffer.from(querystring.unescape(secret)).toString('base64');
}

/** Any part of an address may be a secret key. Short words and numbers, such as "api" and "v1", are taken not to be. */
export function secretsOf({ username, password, pathname, search }: URL, authorization = ''): string[] {
  const values = search.split('&').map((pair) => pair.slice(pair.indexOf('=') + 1));
  const parts = [username, pathname, ...pathname.split('/'), ...values];
  const login = password && `${username}:${password}`;
  const token = authorization.replace(/^\w+ /, '');
  return [password, login, token, ...parts.filter((part) => !/^([a-z]{0,7}|.{0,3})$/.test(part))];
}
