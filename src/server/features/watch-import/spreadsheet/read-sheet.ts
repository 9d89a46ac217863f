import { Refusal } from '#server/platform/refusal.ts';
import { decodeText, refuseGarbled } from './decode-text.ts';
import { readDelimitedText } from './delimited-text.ts';
import type { Row, Sheet } from './sheet.ts';
import { readWorkbook } from './workbook.ts';

const SAVE_AGAIN = 'Save the sheet as XLSX or CSV.';

interface Wanted {
  /** Of a workbook's sheet. */
  name: string;
  /** How much some rows look like the table that is wanted, to choose a separator or a workbook's sheet. */
  rate(rows: Row[]): number;
  encoding: string | undefined;
}

export async function readSheet(file: Buffer, { name, rate, encoding }: Wanted): Promise<Sheet> {
  const signature = file.toString('hex', 0, 4);
  if (signature === '504b0304') return readWorkbook(file, name, rate).catch(refuseDamaged);
  if (signature === 'd0cf11e0')
    throw unreadable('This is an old Excel file (.xls), or a workbook with a password.');

  const text = decodeText(file, encoding);
  const start = text.slice(0, 1000).trimStart();
  if (start.startsWith('%PDF')) throw unreadable('This is a PDF file.');
  if (/^(<[?!a-z]|\[?\s*\{\s*")/i.test(start)) throw unreadable('This is a web page, XML or JSON.');
  if (looksBinary(start)) throw unreadable('This file is not a spreadsheet.');
  if (encoding === undefined) refuseGarbled(file, text);
  return readDelimitedText(text, rate);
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
