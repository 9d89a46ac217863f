import { strToU8, zipSync } from 'fflate';

/** A number may have a format: a pattern, or the number of a built-in one. */
type Value = string | number | { number: number; format: string | number };

/** The table begins in column B. A row that is null is left out. */
type Rows = (Value[] | null)[];
type SheetPlan = Rows | { rows: Rows; merged?: string[]; hidden?: boolean };

/** Texts are shared, as Excel saves them. */
export function workbook(plans: Record<string, SheetPlan>, properties = ''): Uint8Array {
  const texts: string[] = [];
  const formats: (string | number)[] = [0];
  function cell(value: Value, reference: string): string {
    if (value === '') return '';
    if (typeof value === 'string') return `<c r="${reference}" t="s"><v>${texts.push(value) - 1}</v></c>`;
    const { number, format } = typeof value === 'number' ? { number: value, format: 0 } : value;
    return `<c r="${reference}" s="${formats.push(format) - 1}"><v>${number.toPrecision(17)}</v></c>`;
  }
  const each = <Item>(items: Item[], write: (item: Item, index: number) => string): string =>
    items.map(write).join('');
  const row = (cells: Value[] | null, index: number): string =>
    cells
      ? `<row r="${index + 1}">${each(cells, (value, column) => cell(value, `${'BCDEFGHI'[column]}${index + 1}`))}</row>`
      : '';

  const sheets = Object.entries(plans).map(([name, plan]) => ({
    name,
    ...(Array.isArray(plan) ? { rows: plan } : plan),
  }));
  const parts = {
    ...Object.fromEntries(
      sheets.map(({ rows, merged = [] }, index) => [
        `xl/worksheets/${index}.xml`,
        `<worksheet><sheetData>${each(rows, row)}</sheetData>${each(merged, (range) => `<mergeCell ref="${range}"/>`)}</worksheet>`,
      ]),
    ),
    'xl/workbook.xml': `<workbook><workbookPr ${properties}/>${each(sheets, ({ name, hidden }, index) => `<sheet name="${name}" r:id="${index}" state="${hidden ? 'hidden' : 'visible'}"/>`)}</workbook>`,
    'xl/_rels/workbook.xml.rels': each(
      sheets,
      (_, index) => `<Relationship Id="${index}" Target="worksheets/${index}.xml"/>`,
    ),
    'xl/sharedStrings.xml': `<sst>${each(texts, (text) => `<si><t>${text}</t></si>`)}</sst>`,
    'xl/styles.xml': `<styleSheet>${each(formats, (format, index) => (typeof format === 'string' ? `<numFmt numFmtId="${200 + index}" formatCode="${format}"/>` : ''))}<cellXfs>${each(formats, (format, index) => `<xf numFmtId="${typeof format === 'string' ? 200 + index : format}"/>`)}</cellXfs></styleSheet>`,
  };
  return zipSync(Object.fromEntries(Object.entries(parts).map(([path, xml]) => [path, strToU8(xml)])));
}
