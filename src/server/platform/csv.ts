import { Readable } from 'node:stream';
import { stringify } from 'csv-stringify/sync';

export type Cell = string | number | null | undefined;

/** Opens cleanly in Excel: a byte-order mark, CRLF, and no text that could be taken for a formula. */
export function csvStream(
  headings: readonly string[],
  batches: AsyncIterable<Cell[][]> | Iterable<Cell[][]>,
): Readable {
  async function* lines(): AsyncGenerator<string> {
    yield `\uFEFF${csvLines([[...headings]])}`;
    for await (const rows of batches) yield csvLines(rows);
  }
  return Readable.from(lines());
}

function csvLines(rows: Cell[][]): string {
  return stringify(rows, { record_delimiter: 'windows', quoted_string: true, cast: { string: asText } });
}

/** Spreadsheets skip leading white space before they look for a formula's first sign. */
function asText(text: string): string {
  return /^\s*[=+\-@＝＋－＠]|^[\t\r]/.test(text) ? `'${text}` : text;
}
