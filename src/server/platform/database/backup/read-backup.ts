import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { pipeline } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { Refusal } from '../../refusal.ts';
import { isFromNewerVersion } from '../migrate.ts';
import { entry, FORMAT, type Header, type Heading, header, LAYOUT, type Row } from './format.ts';

const NEWLINE = 0x0a;
const OPENING = Buffer.from(`{"format":"${FORMAT}"`);

/** Reads the whole file, and refuses it unless this version can restore all of it. */
export async function verifyBackup(path: string): Promise<Header> {
  const found = await readHeader(path);
  if (!found) throw new Refusal('unreadable', `${path} is not a Watchfloor backup, or its start is damaged.`);
  if (found.layout > LAYOUT || isFromNewerVersion(found.migrations)) {
    throw new Refusal(
      'unreadable',
      `${path} was written by a newer version of Watchfloor (${found.version}). Upgrade, then restore it.`,
    );
  }
  const entries = readEntries(path);
  while (!(await entries.next()).done);
  return found;
}

/** Null when the file holds something else. */
export async function readHeader(path: string): Promise<Header | null> {
  try {
    for await (const line of linesOf(path)) return header.parse(JSON.parse(line.toString()));
  } catch (error) {
    if (isFileError(error)) throw error;
  }
  return null;
}

/** What follows the header. Damage may show only at the very end, so commit nothing before then. */
export async function* readEntries(path: string): AsyncGenerator<Heading | Row> {
  const hash = createHash('sha256');
  let isIntact = false;
  try {
    let count = 0;
    for await (const line of linesOf(path)) {
      isIntact = false;
      if (count++ > 0) {
        const read = entry.parse(JSON.parse(line.toString()));
        if ('sha256' in read) isIntact = read.sha256 === hash.copy().digest('hex');
        else yield read;
      }
      hash.update(line);
    }
  } catch (error) {
    if (isFileError(error)) throw error;
    isIntact = false;
  }
  if (!isIntact) throw new Refusal('unreadable', `${path} is damaged or cut off.`);
}

/** Split as bytes: some versions of readline also break at U+2028, which JSON leaves unescaped. */
async function* linesOf(path: string): AsyncGenerator<Buffer> {
  // The callback has nothing to do, since an error also reaches the loop.
  const chunks: AsyncIterable<Buffer> = pipeline(createReadStream(path), createGunzip(), () => undefined);
  let parts: Buffer[] = [];
  let isFirst = true;
  for await (const chunk of chunks) {
    // Another kind of archive may hold gigabytes without a line break.
    if (isFirst && !chunk.subarray(0, OPENING.length).equals(OPENING)) return;
    isFirst = false;
    let start = 0;
    for (let end = chunk.indexOf(NEWLINE); end >= 0; end = chunk.indexOf(NEWLINE, start)) {
      yield Buffer.concat([...parts, chunk.subarray(start, end + 1)]);
      parts = [];
      start = end + 1;
    }
    parts.push(chunk.subarray(start));
  }
}

function isFileError(error: unknown): boolean {
  return error instanceof Error && 'syscall' in error;
}
