import { pipeline } from 'node:stream/promises';
import { setImmediate } from 'node:timers/promises';
import { CsvError, type Options, parse } from 'csv-parse';
import { parse as parseAtOnce } from 'csv-parse/sync';
import iconv from 'iconv-lite';
import { inSlices } from '#server/platform/pacing.ts';
import { Refusal } from '#server/platform/refusal.ts';
import { decodeText } from '#server/sources/reading/character-sets.ts';
import { addRow, type Row, type Sheet, TOP_ROWS } from './sheet.ts';

const SAVE_AGAIN = 'Save the sheet as XLSX or CSV.';

interface Wanted {
  /** How much some rows look like the table that is wanted, to choose a separator. */
  rate(rows: Row[]): number;
  encoding: string | undefined;
}

/** A CSV file gives one sheet. For a workbook, `encoding` is null. */
export async function readSpreadsheet(
  file: Buffer,
  { rate, encoding: chosen }: Wanted,
): Promise<{ sheets: Sheet[]; encoding: string | null }> {
  const signature = file.toString('hex', 0, 4);
  if (signature === '504b0304') {
    const { readWorkbook } = await import('./workbook.ts');
    return { sheets: await readWorkbook(file).catch(refuseDamaged), encoding: null };
  }
  if (signature === 'd0cf11e0')
    throw unreadable('This is an old Excel file (.xls), or a workbook with a password.');

  const { text, encoding } = chosen === undefined ? decodeText(file) : decodeAs(file, chosen);
  const start = text.slice(0, 1000).trimStart();
  if (start.startsWith('%PDF')) throw unreadable('This is a PDF file.');
  if (/^(<[?!a-z]|\[?\s*\{\s*")/i.test(start)) throw unreadable('This is a web page, XML or JSON.');
  if (looksBinary(start)) throw unreadable('This file is not a spreadsheet.');
  return { sheets: [await readDelimitedText(text, rate)], encoding };
}

/** People may name sets that the web lacks, such as DOS's cp850, which Excel still writes. */
function decodeAs(file: Buffer, encoding: string): { text: string; encoding: string } {
  if (iconv.encodingExists(encoding)) return { text: iconv.decode(file, encoding), encoding };
  throw new Refusal('invalid', `encoding: "${encoding}" is not a known character set, such as windows-1250`);
}

/** A stray control character occurs in exported text, but not dozens of them. */
function looksBinary(start: string): boolean {
  return (start.replace(/\0+$/, '').match(/(?!\s)\p{Cc}/gu) ?? []).length > 20;
}

function refuseDamaged(error: unknown): never {
  throw error instanceof Refusal ? error : unreadable('The workbook is damaged or incomplete.');
}

function unreadable(cause: string): Refusal {
  return new Refusal('unreadable', `${cause} ${SAVE_AGAIN}`);
}

const CHUNK_BYTES = 4 * 1024;
const TOP_LENGTH = 32 * 1024;
/** The first never occurs, and so reads a plain list in which "Acme, Inc." stays whole. */
const SEPARATORS = ['\u001f', '\t', ';', ',', '|'];

const OPTIONS: Options = {
  record_delimiter: ['\r\n', '\n', '\r'],
  relax_column_count: true,
  relax_quotes: true,
  ltrim: true,
  max_record_size: 2 ** 20,
};

/** The separator is the one that Excel's `sep=` line names, or else the one that gives the best-rated top rows. */
async function readDelimitedText(text: string, rate: (top: Row[]) => number): Promise<Sheet> {
  const [hint = '', named] = /^"?sep=(.)"?[,;\t]*(?:\r\n|\n|\r)/i.exec(text) ?? [];
  const body = text.slice(hint.length);
  const ratings: number[] = [];
  for await (const separator of inSlices(SEPARATORS)) ratings.push(rate(topRows(body, separator)));
  const delimiter = named ?? SEPARATORS[ratings.indexOf(Math.max(...ratings))];

  const rows: Row[] = [];
  let number = 0;
  try {
    await pipeline(chunksOf(Buffer.from(body)), parse({ ...OPTIONS, delimiter }), async (records) => {
      for await (const cells of records) addRow(rows, ++number, cells);
    });
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    throw new Refusal(
      'unreadable',
      `Row ${Number(error.records) + 1} has a quotation mark that is not closed, or is far too long.`,
    );
  }
  return { rows };
}

function topRows(text: string, delimiter: string): Row[] {
  const options = {
    ...OPTIONS,
    delimiter,
    to: TOP_ROWS,
    skip_empty_lines: true,
    skip_records_with_error: true,
  };
  const rows: Row[] = [];
  for (const [index, cells] of parseAtOnce(text.slice(0, TOP_LENGTH), options).entries())
    addRow(rows, index + 1, cells);
  return rows;
}

async function* chunksOf(bytes: Buffer): AsyncGenerator<Buffer> {
  for (let start = 0; start < bytes.length; start += CHUNK_BYTES) {
    await setImmediate();
    yield bytes.subarray(start, start + CHUNK_BYTES);
  }
}
