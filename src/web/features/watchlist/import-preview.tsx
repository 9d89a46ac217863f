import { Group, Title } from '@mantine/core';
import type { ReactNode } from 'react';
import type { RowRemark, SpreadsheetImport } from '#shared/api/imports.ts';
import { counted, formatCount } from '#web/lib/format.ts';
import { Badge } from '#web/ui/badges.tsx';
import { type Column, DataTable } from '#web/ui/data-table.tsx';
import { ExtraList } from './other-columns.tsx';
import { NoEntryNotice, ProductAnswer } from './product-answer.tsx';
import classes from './watchlist.module.css';

type Row = SpreadsheetImport['preview'][number] & { id: string };

const REMARKS_IN_SIGHT = 6;

/** 'Row 4', or 'Asia, row 4' in a workbook of several sheets. */
export function rowLabel({ sheet, row }: Omit<RowRemark, 'message'>, { sheets }: SpreadsheetImport): string {
  return sheets.length > 1 ? `${sheet}, row ${row}` : `Row ${row}`;
}

function Remarks({ read, tone }: { read: SpreadsheetImport; tone: 'error' | 'warning' }): ReactNode {
  const { name, title, all, total } =
    tone === 'error'
      ? { name: 'Problems', title: 'Left out until corrected', all: read.problems, total: read.problemCount }
      : {
          name: 'Warnings',
          title: 'Worth a look before you import',
          all: read.warnings,
          total: read.warningCount,
        };
  const lines = all.map((remark) => (
    <li key={`${rowLabel(remark, read)} ${remark.message}`}>
      <strong>{rowLabel(remark, read)}:</strong> {remark.message}
    </li>
  ));
  const unlisted = total - all.length;
  if (lines.length === 0) return null;
  return (
    <section aria-label={name} className={classes.remarks} data-tone={tone}>
      <Title order={3}>{title}</Title>
      <ul>{lines.slice(0, REMARKS_IN_SIGHT)}</ul>
      {lines.length > REMARKS_IN_SIGHT && (
        <details>
          <summary>{formatCount(lines.length + unlisted - REMARKS_IN_SIGHT)} more</summary>
          <ul>{lines.slice(REMARKS_IN_SIGHT)}</ul>
          {unlisted > 0 && `The last ${formatCount(unlisted)} are not listed.`}
        </details>
      )}
    </section>
  );
}

function columnsOf({ fields, preview, sheets, withoutEntryCount }: SpreadsheetImport): Column<Row>[] {
  const columns: (Column<Row> | false)[] = [
    sheets.filter(({ imported }) => imported).length > 1 && {
      heading: 'Sheet',
      look: 'dimmed',
      cell: ({ sheet }) => sheet,
    },
    { heading: 'Row', width: '4rem', look: 'figure', cell: ({ row }) => row },
    ...fields
      .filter(({ field }) => preview.some(({ values }) => values[field]))
      .map(
        ({ field, label }): Column<Row> => ({
          heading: label,
          // On a phone the table has no headings, and a bare number or date could be anything.
          look: preview.some(({ values }) => /^-?\d/.test(values[field] ?? '')) ? 'figure' : undefined,
          cell: ({ values }) => values[field],
        }),
      ),
    preview.some(({ extra }) => Object.keys(extra).length > 0) && {
      heading: 'Other columns',
      cell: ({ extra }) => <ExtraList extra={extra} />,
    },
    typeof withoutEntryCount === 'number' && {
      heading: 'Known exploited flaws',
      width: '34%',
      cell: ({ values: { vendor = '', name = '', otherNames } }) => (
        <ProductAnswer product={{ vendor, name, otherNames: otherNames?.split(';') }} />
      ),
    },
  ];
  return columns.filter((column) => column !== false);
}

/** `children` go between the remarks and the rows. */
export function ImportPreview({
  read,
  children,
}: {
  read: SpreadsheetImport;
  children: ReactNode;
}): ReactNode {
  const { added, updated, unchanged, merged, problemCount, questionCount, preview } = read;
  const rows = preview.map((row) => ({ ...row, id: rowLabel(row, read) }));

  return (
    <>
      <Group role="status" gap={6}>
        <Badge tone="success">{formatCount(added)} new</Badge>
        <Badge tone="accent">{formatCount(updated)} to update</Badge>
        {merged > 0 && <Badge tone="accent">{formatCount(merged)} to merge</Badge>}
        <Badge>{formatCount(unchanged)} already watched</Badge>
        <Badge tone={problemCount > 0 ? 'error' : undefined}>{counted(problemCount, 'problem')}</Badge>
        {questionCount > 0 && <Badge tone="warning">{formatCount(questionCount)} in doubt</Badge>}
      </Group>
      <Remarks read={read} tone="error" />
      <Remarks read={read} tone="warning" />
      {read.withoutEntryCount !== undefined && <NoEntryNotice count={read.withoutEntryCount} />}
      {children}
      {rows.length > 0 && (
        <>
          <Title order={3}>First rows, as understood</Title>
          <div className={classes.preview}>
            <DataTable label="First rows" columns={columnsOf(read)} rows={rows} />
          </div>
        </>
      )}
    </>
  );
}
