import { Title } from '@mantine/core';
import type { ReactNode } from 'react';
import type { DateOrder, SpreadsheetImport, SpreadsheetOptions } from '#shared/api/imports.ts';
import { columnLetter, LEFT_OUT } from '#shared/spreadsheets.ts';
import { counted } from '#web/lib/format.ts';
import { type Binding, toggled } from '#web/lib/forms/use-form.ts';
import { Choice, ChoiceGroup, Picker } from '#web/ui/choices.tsx';
import classes from './watchlist.module.css';

export interface ImportChoiceProps {
  read: SpreadsheetImport;
  options: SpreadsheetOptions;
  onChange: (options: SpreadsheetOptions) => void;
}

export function SheetChoice({ read: { sheets }, options, onChange }: ImportChoiceProps): ReactNode {
  const chosen = options.sheet ?? sheets.filter(({ imported }) => imported).map(({ name }) => name);
  if (sheets.length < 2) return null;

  /** Another sheet may come first now, so the choice of columns starts again. */
  function toggle(name: string): void {
    onChange({ ...options, sheet: toggled(chosen, name), mapping: undefined, headerRow: undefined });
  }

  return (
    <ChoiceGroup legend="Sheets">
      {sheets.map(({ name, rows, reason }) => (
        <Choice
          key={name}
          type="checkbox"
          label={name}
          description={reason ?? counted(rows, 'row')}
          checked={chosen.includes(name)}
          disabled={chosen.includes(name) ? chosen.length === 1 : rows === 0}
          onChange={() => toggle(name)}
        />
      ))}
    </ChoiceGroup>
  );
}

/** The character sets in which spreadsheet programs save CSV. */
const ENCODINGS = [
  ['utf-8', 'Unicode'],
  ['windows-1256', 'Arabic'],
  ['windows-1257', 'Baltic'],
  ['windows-1250', 'Central European'],
  ['iso-8859-2', 'Central European'],
  ['gb18030', 'Chinese, simplified'],
  ['big5', 'Chinese, traditional'],
  ['windows-1251', 'Cyrillic'],
  ['windows-1253', 'Greek'],
  ['windows-1255', 'Hebrew'],
  ['shift_jis', 'Japanese'],
  ['euc-kr', 'Korean'],
  ['windows-874', 'Thai'],
  ['windows-1254', 'Turkish'],
  ['windows-1252', 'Western European'],
  ['cp850', 'Western European, DOS'],
  ['macintosh', 'Western European, Mac'],
] as const;

const OPTIONS = ENCODINGS.map(([value, script]) => ({ value, label: `${script} (${value})` }));

/** `value` is the one that was chosen, or else the one that was detected. */
function EncodingField({ value, onChange }: Binding<string>): ReactNode {
  const listed = OPTIONS.find((option) => option.value === value.toLowerCase());
  return (
    <Picker
      size="xs"
      className={classes.wide}
      label="Character set"
      description="If names look wrong, choose another."
      data={listed ? OPTIONS : [{ value, label: value }, ...OPTIONS]}
      value={listed?.value ?? value}
      onChange={onChange}
    />
  );
}

const DATE_ORDERS: { value: DateOrder; label: string }[] = [
  { value: 'day-first', label: '3 April 2026' },
  { value: 'month-first', label: 'March 4, 2026' },
];
const HEADER_ROWS_OFFERED = 10;

export function ColumnMapping({ read, options, onChange }: ImportChoiceProps): ReactNode {
  const mapping = options.mapping?.split(',') ?? read.columns.map(({ field }) => field ?? '');
  const headerRow = options.headerRow ?? read.headerRow;
  const fields = [
    { value: '', label: 'Keep as it is' },
    { value: LEFT_OUT, label: 'Not used' },
    ...read.fields.map(({ field, label }) => ({ value: field, label })),
  ];
  const headerRows = Array.from({ length: Math.max(HEADER_ROWS_OFFERED, read.headerRow) + 1 }, (_, row) => ({
    value: String(row),
    label: row === 0 ? 'There are none' : `Row ${row}`,
  }));

  /** Each field comes from one column, so any other column that had this field loses it. */
  function assign(column: number, field: string): void {
    const next = mapping
      .map((each) => (each === field && field !== LEFT_OUT ? '' : each))
      .with(column, field);
    onChange({ ...options, headerRow, mapping: next.join() });
  }

  return (
    <>
      <Title order={3}>Columns{read.sheets.length > 1 && ` of ${read.mainSheet}`}</Title>
      <div className={classes.mapping}>
        {read.columns.map(({ heading }, column) => {
          const letter = columnLetter(column);
          return (
            <Picker
              key={letter}
              size="xs"
              label={heading ? `${letter}: ${heading}` : `Column ${letter}`}
              data={fields}
              value={mapping[column]}
              onChange={(field) => assign(column, field)}
            />
          );
        })}
      </div>
      <div className={classes.mapping}>
        <Picker
          size="xs"
          label="Headings"
          data={headerRows}
          value={String(headerRow)}
          onChange={(row) => onChange({ ...options, mapping: undefined, headerRow: Number(row) })}
        />
        {(read.needsDateOrder || options.dateOrder) && (
          <Picker
            size="xs"
            label="03/04/2026 means"
            data={[{ value: '', label: 'Choose' }, ...DATE_ORDERS]}
            value={options.dateOrder}
            onChange={(order) => onChange({ ...options, dateOrder: order || undefined })}
          />
        )}
        {read.encoding && (
          <EncodingField
            value={options.encoding ?? read.encoding}
            onChange={(encoding) => onChange({ ...options, encoding })}
          />
        )}
      </div>
    </>
  );
}
