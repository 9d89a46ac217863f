import iconv from 'iconv-lite';
import { Refusal } from '#server/platform/refusal.ts';
import { decodeText } from '#server/sources/reading/character-sets.ts';
import { readDelimitedText } from './delimited-text.ts';
import type { Row, Sheet } from './sheet.ts';
import { readWorkbook } from './workbook.ts';

const SAVE_AGAIN = 'Save the sheet as XLSX or CSV.';

interface Wanted {
  /** How much some rows look like the table that is wanted, to choose a separator. */
  rate(rows: Row[]): number;
  encoding: string | undefined;
}

/** A text is one sheet, and a workbook has no character set. */
export async function readSpreadsheet(
  file: Buffer,
  { rate, encoding: chosen }: Wanted,
): Promise<{ sheets: Sheet[]; encoding: string | null }> {
  const signature = file.toString('hex', 0, 4);
  if (signature === '504b0304')
    return { sheets: await readWorkbook(file).catch(refuseDamaged), encoding: null };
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
