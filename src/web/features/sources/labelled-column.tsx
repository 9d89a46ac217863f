import type { ReactNode } from 'react';
import type { Column } from '#web/ui/data-table.tsx';
import classes from './sources.module.css';

/** A column whose values mean nothing without its heading, so that each cell repeats it on a phone. */
export function labelledColumn<Row>(
  heading: string,
  width: string,
  value: (row: Row) => ReactNode,
): Column<Row> {
  return {
    heading,
    width,
    look: 'dimmed',
    cell: (row) => (
      <>
        <span className={classes.cellLabel} aria-hidden>
          {heading}:{' '}
        </span>
        {value(row)}
      </>
    ),
  };
}
