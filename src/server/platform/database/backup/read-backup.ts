import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { pipeline } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { Refusal } from '../../refusal.ts';
import { isFromNewerVersion } from '../migrate.ts';
import { entry, FORMAT, type Header, type Heading, header, LAYOUT, type Row, sealOf } from './format.ts';

const OPENING = `{"format":"${FORMAT}"`;
const SEAL_OPENING = '{"sha256":';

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
  const lines = sealedLinesOf(path);
  while (!(await lines.next()).done);
  return found;
}

/** Null when the file holds something else. */
export async function readHeader(path: string): Promise<Header | null> {
  try {
    for await (const line of linesOf(path)) return header.parse(JSON.parse(line));
  } catch (error) {
    if (isFileError(error)) throw error;
  }
  return null;
}

/** What follows the header. Damage may show only at the very end, so commit nothing before then. */
export async function* readEntries(path: string): AsyncGenerator<Heading | Row> {
  let isHeader = true;
  for await (const line of sealedLinesOf(path)) {
    if (!isHeader) yield entry.parse(JSON.parse(line));
    isHeader = false;
  }
}

/** Every line but the seal. After the last, it throws unless the seal's checksum matches them. */
async function* sealedLinesOf(path: string): AsyncGenerator<string> {
  const hash = createHash('sha256');
  let isIntact = false;
  try {
    for await (const line of linesOf(path)) {
      const isSeal = line.startsWith(SEAL_OPENING);
      isIntact = isSeal && line === sealOf(hash.copy().digest('hex'));
      hash.update(line);
      if (!isSeal) yield line;
    }
  } catch (error) {
    if (isFileError(error)) throw error;
    isIntact = false;
  }
  if (!isIntact) throw new Refusal('unreadable', `${path} is damaged or cut off.`);
}

/** Node's readline won't do: some versions also break lines at U+2028, which JSON leaves unescaped. */
async function* linesOf(path: string): AsyncGenerator<string> {
  // The callback has nothing to do, since an error also reaches the loop.
  const unzipped = pipeline(createReadStream(path), createGunzip(), () => undefined);
  const chunks: AsyncIterable<string> = unzipped.setEncoding('utf8');
  let begun = '';
  let isFirst = true;
  for await (const chunk of chunks) {
    // Another kind of archive may hold gigabytes without a line break.
    if (isFirst && !chunk.startsWith(OPENING)) return;
    isFirst = false;
    const parts = chunk.split('\n');
    const rest = parts.pop();
    for (const part of parts) {
      yield `${begun}${part}\n`;
      begun = '';
    }
    begun += rest;
  }
}

function isFileError(error: unknown): boolean {
  return error instanceof Error && 'syscall' in error;
}
