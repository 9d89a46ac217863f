import type { Column } from '#web/ui/data-table.tsx';
import classes from './new-marks.module.css';

const LABEL = 'New since your last visit';

/** Marks the title of each row that arrived after the visit. On a first visit nothing is new. */
export function withNewMarks<Row extends { arrivedAt: string }>(
  columns: readonly Column<Row>[],
  lastVisit: string | undefined,
): readonly Column<Row>[] {
  if (!lastVisit) return columns;

  const marked = (column: Column<Row>): Column<Row> => ({
    ...column,
    cell: (row) => (
      <>
        {row.arrivedAt > lastVisit && (
          <span role="img" aria-label={LABEL} title={LABEL} className={classes.mark} />
        )}
        {column.cell(row)}
      </>
    ),
  });
  return columns.map((column) => (column.look === 'title' ? marked(column) : column));
}
