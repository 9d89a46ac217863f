import { codeOf, reasonOf } from '../reason.ts';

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
