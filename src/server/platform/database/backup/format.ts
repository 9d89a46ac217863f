import { z } from 'zod';

/*
 * A backup is gzipped JSON lines: the header, then each table's heading followed by its rows, then the seal.
 * A table comes after those that it refers to.
 */

export const FORMAT = 'watchfloor-backup';

/** Raised when the lines change shape. The tables' shape is told by the header's migrations. */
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

/** The SHA-256 of every line before it. */
const seal = z.object({ sha256: z.string() });

export const entry = z.union([row, heading, seal]);

export function encodeValue(value: unknown): unknown {
  return Buffer.isBuffer(value) ? { base64: value.toString('base64') } : value;
}
