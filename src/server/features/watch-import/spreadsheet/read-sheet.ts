import { Refusal } from '#server/platform/refusal.ts';
import { decodeReply } from '#server/sources/reading/character-sets.ts';
import { readDelimitedText } from './delimited-text.ts';
import type { Row, Sheet } from './sheet.ts';
import { readWorkbook } from './workbook.ts';

const SAVE_AGAIN = 'Save the sheet as XLSX or CSV.';

/** `rate` says how much some rows look like the table that is wanted, to choose a separator or a workbook's sheet. */
export async function readSheet(file: Buffer, name: string, rate: (rows: Row[]) => number): Promise<Sheet> {
  const signature = file.toString('hex', 0, 4);
  if (signature === '504b0304') return readWorkbook(file, name, rate).catch(refuseDamaged);
  if (signature === 'd0cf11e0')
    throw unreadable('This is an old Excel file (.xls), or a workbook with a password.');

  const text = decodeReply({ body: file, contentType: null, url: '' });
  const start = text.slice(0, 1000).trimStart();
  if (start.startsWith('%PDF')) throw unreadable('This is a PDF file.');
  if (/^(<[?!a-z]|\[?\s*\{\s*")/i.test(start)) throw unreadable('This is a web page, XML or JSON.');
  if (looksBinary(start)) throw unreadable('This file is not a spreadsheet.');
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
