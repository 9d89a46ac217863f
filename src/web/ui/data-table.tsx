import { Group, Text } from '@mantine/core';
import { type ReactNode, useEffect, useRef } from 'react';
import type { Page } from '#shared/api/replies.ts';
import type { Paging } from '#web/lib/address.ts';
import { formatCount } from '#web/lib/format.ts';
import { SmallButton } from './buttons.tsx';
import classes from './data-table.module.css';
import { Loaded, type LoadedProps } from './states.tsx';

export interface Column<Row> {
  heading: string;
  cell: (row: Row) => ReactNode;
  /** Columns without a width share what is left. */
  width?: string;
  /** In a narrow table, an `action` goes in the row's corner, `actions` get a line, and a `figure` its heading. */
  look?: 'title' | 'dimmed' | 'date' | 'figure' | 'action' | 'actions';
}

type Keyed = { id: string | number };

interface DataTableProps<Row> {
  label: string;
  columns: readonly Column<Row>[];
  rows: readonly Row[];
}

export function DataTable<Row extends Keyed>({ label, columns, rows }: DataTableProps<Row>): ReactNode {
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

/** Scrolls to the top of a list and focuses it. */
function returnToTop(list: HTMLElement): void {
  list.tabIndex = -1;
  list.focus({ preventScroll: true });
  list.scrollIntoView();
}

export function Pager({ paging, total }: { paging: Paging; total: number }): ReactNode {
  const { page, range, goTo } = paging;
  const lastPage = Math.max(1, Math.ceil(total / range.limit));
  const position = useRef<HTMLParagraphElement>(null);

  // An old address may name a page that no longer exists.
  useEffect(() => {
    if (page > lastPage) goTo(lastPage);
  }, [page, lastPage, goTo]);

  function turnTo(next: number): void {
    const list = position.current?.closest<HTMLElement>('section, main');
    if (list && list.offsetHeight > window.innerHeight) returnToTop(list);
    // At either end the button is disabled, which would drop the focus.
    else if (next === 1 || next === lastPage) position.current?.focus();
    goTo(next);
  }

  if (lastPage === 1) return null;
  return (
    <Group gap="sm" px="md" py={8}>
      <SmallButton disabled={page <= 1} onClick={() => turnTo(page - 1)}>
        Previous
      </SmallButton>
      <Text ref={position} tabIndex={-1} fz={13} aria-live="polite">
        Page {page} of {lastPage}
      </Text>
      <SmallButton disabled={page >= lastPage} onClick={() => turnTo(page + 1)}>
        Next
      </SmallButton>
      <Text size="xs" c="dimmed" ml="auto" visibleFrom="xs">
        {formatCount(total)} in total
      </Text>
    </Group>
  );
}

interface PagedTableProps<Row> extends Omit<DataTableProps<Row>, 'rows'> {
  /** Absent for a list that is shown whole. */
  paging?: Paging;
  /** Shown instead when there are no rows on any page. */
  empty?: ReactNode;
}

export function PagedTable<Row extends Keyed>({
  items,
  total,
  paging,
  empty,
  ...table
}: PagedTableProps<Row> & Page<Row>): ReactNode {
  return (
    <>
      {total === 0 && empty ? empty : <DataTable {...table} rows={items} />}
      {paging && <Pager paging={paging} total={total} />}
    </>
  );
}

type LoadedTableProps<Row> = PagedTableProps<Row> & Omit<LoadedProps<Page<Row>>, 'children'>;

/** A table whose rows come from a query. */
export function LoadedTable<Row extends Keyed>(table: LoadedTableProps<Row>): ReactNode {
  return <Loaded {...table}>{(page) => <PagedTable {...table} {...page} />}</Loaded>;
}
