import { NativeSelect, Title } from '@mantine/core';
import type { ReactNode } from 'react';
import type { DateOrder, SpreadsheetImport, SpreadsheetOptions } from '#shared/api/imports.ts';
import classes from './watchlist.module.css';

const DATE_ORDERS: { value: DateOrder; label: string }[] = [
  { value: 'day-first', label: '3 April 2026' },
  { value: 'month-first', label: 'March 4, 2026' },
];
const HEADER_ROWS_OFFERED = 10;

/** As a spreadsheet names them: A to Z, then AA. */
function columnLetter(index: number): string {
  const before = index < 26 ? '' : columnLetter(Math.floor(index / 26) - 1);
  return before + String.fromCharCode(65 + (index % 26));
}

interface Props {
  read: SpreadsheetImport;
  options: SpreadsheetOptions;
  onChange: (options: SpreadsheetOptions) => void;
}

export function ColumnMapping({ read, options, onChange }: Props): ReactNode {
  const mapping = options.mapping?.split(',') ?? read.columns.map(({ field }) => field ?? '');
  const headerRow = options.headerRow ?? read.headerRow;
  const fields = [
    { value: '', label: 'Not used' },
    ...read.fields.map(({ field, label }) => ({ value: field, label })),
  ];
  const headerRows = Array.from({ length: Math.max(HEADER_ROWS_OFFERED, read.headerRow) + 1 }, (_, row) => ({
    value: String(row),
    label: row === 0 ? 'There are none' : `Row ${row}`,
  }));

  /** A field has one column, so the column that had it gives it up. */
  function assign(column: number, field: string): void {
    const next = mapping.map((each) => (each === field ? '' : each)).with(column, field);
    onChange({ ...options, headerRow, mapping: next.join() });
  }

  return (
    <>
      <Title order={3}>Columns</Title>
      <div className={classes.mapping}>
        {read.columns.map(({ heading }, column) => {
          const letter = columnLetter(column);
          return (
            <NativeSelect
              key={letter}
              size="xs"
              label={heading ? `${letter}: ${heading}` : `Column ${letter}`}
              data={fields}
              value={mapping[column] ?? ''}
              onChange={({ currentTarget }) => assign(column, currentTarget.value)}
            />
          );
        })}
      </div>
      <div className={classes.mapping}>
        <NativeSelect
          size="xs"
          label="Headings"
          data={headerRows}
          value={headerRow}
          onChange={({ currentTarget }) =>
            onChange({ ...options, mapping: undefined, headerRow: Number(currentTarget.value) })
          }
        />
        {(read.needsDateOrder || options.dateOrder) && (
          <NativeSelect
            size="xs"
            label="03/04/2026 means"
            data={[{ value: '', label: 'Choose' }, ...DATE_ORDERS]}
            value={options.dateOrder ?? ''}
            onChange={({ currentTarget }) =>
              onChange({
                ...options,
                dateOrder: DATE_ORDERS.find(({ value }) => value === currentTarget.value)?.value,
              })
            }
          />
        )}
      </div>
    </>
  );
}
