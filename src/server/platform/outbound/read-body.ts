import { PassThrough, type Readable, type Transform } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { createBrotliDecompress, createUnzip } from 'node:zlib';
import { RequestFailure } from './failures.ts';

export const ACCEPTED_ENCODINGS = 'gzip, br';

/** The cap counts decompressed bytes, and reading stops as soon as it is passed. */
export async function readBody(
  body: Readable,
  encoding: string | undefined,
  maxBytes: number,
): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  let isPastCap = false;
  try {
    await pipeline(body, decompressor(encoding), async (decompressed: AsyncIterable<Buffer>) => {
      for await (const chunk of decompressed) {
        size += chunk.length;
        isPastCap = size > maxBytes;
        if (isPastCap) throw new RangeError('Past the cap');
        chunks.push(chunk);
      }
    });
  } catch (error) {
    // Leaving the loop aborts the streams, and the pipeline may report that instead of the cause.
    throw isPastCap ? tooLarge(maxBytes) : error;
  }
  return Buffer.concat(chunks);
}

export function tooLarge(maxBytes: number): RequestFailure {
  return new RequestFailure(`The reply is larger than the limit of ${maxBytes / 2 ** 20} MiB.`);
}

function decompressor(encoding = ''): Transform {
  if (/gzip|deflate/i.test(encoding)) return createUnzip();
  return /^br$/i.test(encoding) ? createBrotliDecompress() : new PassThrough();
}
