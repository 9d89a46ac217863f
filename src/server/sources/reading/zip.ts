import { crc32, inflateRawSync } from 'node:zlib';
import { UnreadableReply } from '../source-kind.ts';

const STORED = 0;
const END_OF_DIRECTORY = Buffer.from('PK\x05\x06', 'latin1');

export function isZip(body: Uint8Array): boolean {
  return Buffer.from(body.subarray(0, 4)).toString('latin1') === 'PK\x03\x04';
}

/** The archive's first file. The offsets are those of PKWARE's APPNOTE §4.3. */
export function unzipFirst(body: Uint8Array, maxMegabytes: number): Buffer {
  const zip = Buffer.from(body.buffer, body.byteOffset, body.byteLength);
  const maxOutputLength = maxMegabytes * 1024 * 1024;
  try {
    const end = zip.lastIndexOf(END_OF_DIRECTORY);
    const entry = zip.subarray(zip.readUInt32LE(end + 16));
    const start = 30 + zip.readUInt16LE(26) + zip.readUInt16LE(28);
    const packed = zip.subarray(start, start + entry.readUInt32LE(20));
    const file = entry.readUInt16LE(10) === STORED ? packed : inflateRawSync(packed, { maxOutputLength });
    if (end >= 0 && crc32(file) === entry.readUInt32LE(16)) return file;
  } catch (error) {
    if (error instanceof Error && 'code' in error && error.code === 'ERR_BUFFER_TOO_LARGE') {
      throw new UnreadableReply(`The reply is larger than ${maxMegabytes} MB when unzipped.`);
    }
  }
  throw new UnreadableReply("The reply's zip file is cut off or broken.");
}
