import type { ReactNode } from 'react';
import classes from './data-table.module.css';

export interface Column<Row> {
  heading: string;
  cell: (row: Row) => ReactNode;
  /** Columns without a width share what is left. */
  width?: string;
  look?: 'title' | 'dimmed' | 'date' | 'action';
}

interface DataTableProps<Row> {
  label: string;
  columns: readonly Column<Row>[];
  rows: readonly Row[];
}

export function DataTable<Row extends { id: string }>({
  label,
  columns,
  rows,
}: DataTableProps<Row>): ReactNode {
  return (
    <div className={classes.frame}>
      <table className={classes.table} aria-label={label}>
        <thead>
          <tr>
            {columns.map(({ heading, width }) => (
              <th key={heading} scope="col" style={{ width }}>
                {heading}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr key={row.id}>
              {columns.map(({ heading, cell, look }) => (
                <td key={heading} data-look={look} dir="auto">
                  {cell(row)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
