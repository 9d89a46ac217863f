import type { ReactNode } from 'react';
import classes from './data-table.module.css';

export interface Column<Row> {
  heading: string;
  cell: (row: Row) => ReactNode;
  /** Columns without a width share what is left. */
  width?: string;
  /** In a narrow table, an `action` goes in the row's corner, `actions` get a line, and a `figure` its heading. */
  look?: 'title' | 'dimmed' | 'date' | 'figure' | 'action' | 'actions';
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
                <td key={heading} data-look={look} data-heading={heading} dir="auto">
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

/** A second, quieter line in a cell. */
export function CellDetail({ children }: { children: ReactNode }): ReactNode {
  return (
    <div className={classes.detail} dir="auto">
      {children}
    </div>
  );
}
