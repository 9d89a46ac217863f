import { pipeline } from 'node:stream/promises';
import { setImmediate } from 'node:timers/promises';
import { CsvError, type Options, parse } from 'csv-parse';
import { parse as parseAtOnce } from 'csv-parse/sync';
import { Refusal } from '#server/platform/refusal.ts';
import { addRow, type Row, type Sheet, TOP_ROWS } from './sheet.ts';

const CHUNK_BYTES = 32 * 1024;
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
export async function readDelimitedText(text: string, rate: (top: Row[]) => number): Promise<Sheet> {
  const [hint = '', named] = /^"?sep=(.)"?[,;\t]*(?:\r\n|\n|\r)/i.exec(text) ?? [];
  const body = text.slice(hint.length);
  const ratings = SEPARATORS.map((separator) => rate(topRows(body, separator)));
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
  for (const [index, cells] of parseAtOnce(text.slice(0, CHUNK_BYTES), options).entries())
    addRow(rows, index + 1, cells);
  return rows;
}

async function* chunksOf(bytes: Buffer): AsyncGenerator<Buffer> {
  for (let start = 0; start < bytes.length; start += CHUNK_BYTES) {
    await setImmediate();
    yield bytes.subarray(start, start + CHUNK_BYTES);
  }
}
