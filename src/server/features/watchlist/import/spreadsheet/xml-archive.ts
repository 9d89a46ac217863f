import { once } from 'node:events';
import type { Readable } from 'node:stream';
import { promisify } from 'node:util';
import { Parser } from 'htmlparser2';
import yauzl, { type Entry, type Options, type ZipFile } from 'yauzl';
import { Refusal } from '#server/platform/refusal.ts';

const MAX_UNPACKED_MB = 150;
const MAX_PARTS = 5000;

/** Names come without their namespace prefixes. `text` is what stood directly before the end tag. */
interface XmlReader {
  open?(name: string, attributes: Record<string, string>): void;
  close?(name: string, text: string): void;
}

/** Streams a part through the reader. A part that is absent is read as empty. */
export type ReadPart = (path: string, reader: XmlReader) => Promise<void>;

export async function openXmlArchive(file: Buffer): Promise<ReadPart> {
  const zip = await promisify<Buffer, Options, ZipFile>(yauzl.fromBuffer)(file, {});
  if (zip.entryCount > MAX_PARTS) throw new Refusal('too-large', 'The workbook has too many parts.');
  const entries = new Map<string, Entry>();
  zip.on('entry', (entry: Entry) => entries.set(entry.fileName.toLowerCase(), entry));
  await once(zip, 'end');

  let unpacked = 0;
  return async (path, reader) => {
    const entry = entries.get(path.toLowerCase());
    if (!entry) return;
    // yauzl stops a part that outgrows the size which it declares.
    unpacked += entry.uncompressedSize;
    if (unpacked > MAX_UNPACKED_MB * 2 ** 20) {
      throw new Refusal(
        'too-large',
        `The workbook unpacks to more than ${MAX_UNPACKED_MB} MB. Save the sheet as CSV.`,
      );
    }
    const stream = await promisify<Entry, Readable>(zip.openReadStream.bind(zip))(entry);
    const parser = parserFor(reader);
    for await (const chunk of stream.setEncoding('utf8')) parser.write(chunk);
    parser.end();
  };
}

function parserFor(reader: XmlReader): Parser {
  const local = (name: string): string => name.slice(name.indexOf(':') + 1);
  let text = '';
  return new Parser(
    {
      onopentag(name, attributes) {
        text = '';
        reader.open?.(local(name), attributes);
      },
      ontext(more) {
        text += more;
      },
      onclosetag: (name) => reader.close?.(local(name), text),
    },
    { xmlMode: true },
  );
}
