import { NativeSelect, Title } from '@mantine/core';
import type { ReactNode } from 'react';
import type { DateOrder, SpreadsheetImport, SpreadsheetOptions } from '#shared/api/imports.ts';
import { columnLetter, LEFT_OUT } from '#shared/spreadsheets.ts';
import classes from './watchlist.module.css';

const DATE_ORDERS: { value: DateOrder; label: string }[] = [
  { value: 'day-first', label: '3 April 2026' },
  { value: 'month-first', label: 'March 4, 2026' },
];
const HEADER_ROWS_OFFERED = 10;

interface Props {
  read: SpreadsheetImport;
  options: SpreadsheetOptions;
  onChange: (options: SpreadsheetOptions) => void;
  /** More choices about how the file is read. */
  children: ReactNode;
}

export function ColumnMapping({ read, options, onChange, children }: Props): ReactNode {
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

  /** A field has one column, so the column that had it gives it up. */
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
        {children}
      </div>
    </>
  );
}
