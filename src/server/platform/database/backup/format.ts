import { z } from 'zod';

/*
 * A backup is gzipped JSON lines: the header, then each table's heading followed by its rows, then the seal,
 * which is a checksum. A table comes after those that it refers to.
 */

export const FORMAT = 'watchfloor-backup';

/** The version of this file format. The version of the tables is the header's list of migrations. */
export const LAYOUT = 1;

export const header = z.object({
  format: z.literal(FORMAT),
  layout: z.number(),
  version: z.string(),
  createdAt: z.string(),
  migrations: z.array(z.string()),
  note: z.string(),
});
export type Header = z.infer<typeof header>;

const heading = z.object({
  table: z.string(),
  columns: z.array(z.string()),
  lastSerial: z.number().nullable(),
});
export type Heading = z.infer<typeof heading>;

const bytes = z.object({ base64: z.string() }).transform(({ base64 }) => Buffer.from(base64, 'base64'));
const row = z.array(z.union([z.string(), z.number(), z.null(), bytes]));
export type Row = z.infer<typeof row>;

export const entry = z.union([row, heading]);

/** A multiple of three, so that the pieces' Base64 joins without padding. */
const PIECE_BYTES = 3 * 2 ** 14;

/** An entry's line, in pieces: as one text, an attachment would be in memory several times over. */
export function* piecesOf(entry: Header | Heading | unknown[]): Generator<string> {
  if (!Array.isArray(entry) || !entry.some(Buffer.isBuffer)) return yield `${JSON.stringify(entry)}\n`;
  for (const [index, value] of entry.entries()) {
    yield index === 0 ? '[' : ',';
    if (Buffer.isBuffer(value)) yield* piecesOfBytes(value);
    else yield JSON.stringify(value);
  }
  yield ']\n';
}

function* piecesOfBytes(content: Buffer): Generator<string> {
  yield '{"base64":"';
  for (let start = 0; start < content.length; start += PIECE_BYTES) {
    yield content.toString('base64', start, start + PIECE_BYTES);
  }
  yield '"}';
}

/** The last line. `sha256` is that of every line before it. */
export function sealOf(sha256: string): string {
  return `${JSON.stringify({ sha256 })}\n`;
}
