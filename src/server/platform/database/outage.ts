import { codeOf } from '../refusal.ts';

/** Trouble on the server's side, which passes without any change to the request. */
export interface Outage {
  status: 503 | 507;
  code: string;
  message: string;
}

const DISK_FULL: Outage = {
  status: 507,
  code: 'disk-full',
  message:
    "The database's disk is full, so this was not saved. Try again once an admin has freed some space.",
};

export const NO_DATABASE: Outage = {
  status: 503,
  code: 'no-database',
  message: 'The database cannot be reached. The server keeps trying, so try again in a moment.',
};

const DISK_FAULT: Outage = {
  status: 507,
  code: 'disk-fault',
  message: "The database's disk cannot be written to: it may be full, over its quota or read-only.",
};

const BUSY: Outage = {
  status: 503,
  code: 'database-busy',
  message: 'Another program is keeping the database locked. Try again in a moment.',
};

/** SQLite's result codes, PostgreSQL's SQLSTATEs and the system's error names. */
const BY_CODE: [RegExp, Outage][] = [
  [/^(SQLITE_FULL|53100|ENOSPC|EDQUOT)$/, DISK_FULL],
  [/^SQLITE_(IOERR|READONLY|CANTOPEN)/, DISK_FAULT],
  [/^SQLITE_BUSY/, BUSY],
  [/^(08...|57P0.|53300|3D000)$/, NO_DATABASE],
  [/^(ECONNREFUSED|ECONNRESET|EPIPE|ETIMEDOUT|EHOSTUNREACH|ENETUNREACH|ENOTFOUND|EAI_AGAIN)$/, NO_DATABASE],
];

/** pg gives these no code. */
const LOST_CONNECTION =
  /^(Connection terminated|timeout exceeded when trying to connect|Client .* is not queryable)/;

export function outageOf(error: unknown): Outage | null {
  if (!(error instanceof Error)) return null;
  if (LOST_CONNECTION.test(error.message)) return NO_DATABASE;
  const code = codeOf(error);
  return BY_CODE.find(([pattern]) => pattern.test(code))?.[1] ?? null;
}
