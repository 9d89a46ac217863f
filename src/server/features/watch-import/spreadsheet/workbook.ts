import { posix } from 'node:path';
import { Refusal } from '#server/platform/refusal.ts';
import { addRow, MAX_COLUMNS, type Row, type Sheet } from './sheet.ts';
import { openXmlArchive, type ReadPart } from './xml-archive.ts';

/** Of the visible sheets of an XLSX file (ECMA-376), the one with the given name, or else the best-rated. */
export async function readWorkbook(
  file: Buffer,
  wantedName: string,
  rate: (rows: Row[]) => number,
): Promise<Sheet> {
  const readPart = await openXmlArchive(file);
  const { sheets, workbookEpoch } = await readContents(readPart);
  if (sheets.length === 0) {
    throw new Refusal('unreadable', 'This archive is not an XLSX workbook. Save the sheet as XLSX or CSV.');
  }
  const texts = await readSharedTexts(readPart);
  const named = sheets.filter(({ name }) => name.trim().toLowerCase() === wantedName);

  let best: Row[] = [];
  for (const { path } of named.length > 0 ? named : sheets) {
    const rows = await readRows(readPart, path, texts);
    if (best.length === 0 || Math.floor(rate(rows)) > Math.floor(rate(best))) best = rows;
  }
  return { rows: best, workbookEpoch };
}

interface Contents extends Pick<Sheet, 'workbookEpoch'> {
  sheets: { name: string; path: string }[];
}

async function readContents(readPart: ReadPart): Promise<Contents> {
  const paths = new Map<string | undefined, string>();
  await readPart('xl/_rels/workbook.xml.rels', {
    open: (_, { Id, Target = '' }) => paths.set(Id, posix.resolve('/xl', Target).slice(1)),
  });
  const contents: Contents = { sheets: [], workbookEpoch: 1900 };
  await readPart('xl/workbook.xml', {
    open(tag, { name = '', state = 'visible', date1904, ...others }) {
      if (date1904 === '1' || date1904 === 'true') contents.workbookEpoch = 1904;
      if (tag !== 'sheet' || state !== 'visible') return;
      const id = Object.entries(others).find(([attribute]) => attribute.endsWith(':id'))?.[1];
      contents.sheets.push({ name, path: paths.get(id) ?? '' });
    },
  });
  return contents;
}

async function readSharedTexts(readPart: ReadPart): Promise<string[]> {
  const texts: string[] = [];
  let runs: string[] = [];
  await readPart('xl/sharedStrings.xml', {
    close(tag, text) {
      if (tag === 't') runs.push(text);
      // A pronunciation guide, which is no part of the cell's text.
      if (tag === 'rPh') runs.pop();
      if (tag !== 'si') return;
      texts.push(runs.join(''));
      runs = [];
    },
  });
  return texts;
}

async function readRows(readPart: ReadPart, path: string, texts: string[]): Promise<Row[]> {
  const rows: Row[] = [];
  let row: Row = { number: 0, cells: [] };
  let cell = { column: -1, type: 'n', value: '' };
  await readPart(path, {
    open(tag, { r, t = 'n' }) {
      if (tag === 'row') {
        row = { number: Number(r) || row.number + 1, cells: [] };
        cell.column = -1;
      }
      if (tag === 'c') cell = { column: r ? columnOf(r) : cell.column + 1, type: t, value: '' };
    },
    close(tag, text) {
      if (tag === 'v' || tag === 't') cell.value += text;
      if (tag === 'c' && cell.value && cell.column < MAX_COLUMNS)
        row.cells[cell.column] = textOf(cell.type, cell.value, texts);
      if (tag !== 'row') return;
      const cells = Array.from(row.cells, (value) => value ?? '');
      addRow(rows, row.number, cells);
    },
  });
  return rows;
}

/** 'C7' gives 2. */
function columnOf(reference: string): number {
  const letters = [...reference.replace(/[^A-Z]/g, '')];
  return letters.reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0) - 1;
}

function textOf(type: string, value: string, texts: string[]): string {
  // Excel writes 14.9 as 14.900000000000001.
  if (type === 'n') return String(Number(Number(value).toPrecision(15)));
  const text = type === 's' ? (texts[Number(value)] ?? '') : value;
  return text.replace(/_x([0-9A-F]{4})_/g, (_, code) => String.fromCharCode(Number.parseInt(code, 16)));
}
