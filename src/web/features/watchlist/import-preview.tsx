import { Group, Title } from '@mantine/core';
import type { ReactNode } from 'react';
import type { SpreadsheetImport } from '#shared/api/imports.ts';
import { formatCount } from '#web/lib/format.ts';
import { Badge } from '#web/ui/badge.tsx';
import { type Column, DataTable } from '#web/ui/data-table.tsx';
import classes from './watchlist.module.css';

type Row = { id: string; values: Record<string, string> };

const PROBLEMS_IN_SIGHT = 6;

function Problems({ read: { problems, problemCount } }: { read: SpreadsheetImport }): ReactNode {
  const unlisted = problemCount - problems.length;
  const lines = problems.map(({ row, message }) => (
    <li key={`${row} ${message}`}>
      <strong>Row {row}:</strong> {message}
    </li>
  ));
  return (
    <section aria-label="Problems" className={classes.problems}>
      <Title order={3}>Left out until mended</Title>
      <ul>{lines.slice(0, PROBLEMS_IN_SIGHT)}</ul>
      {problemCount > PROBLEMS_IN_SIGHT && (
        <details>
          <summary>{formatCount(problemCount - PROBLEMS_IN_SIGHT)} more</summary>
          <ul>{lines.slice(PROBLEMS_IN_SIGHT)}</ul>
          {unlisted > 0 && `The last ${formatCount(unlisted)} are not listed.`}
        </details>
      )}
    </section>
  );
}

export function ImportPreview({ read }: { read: SpreadsheetImport }): ReactNode {
  const { added, updated, unchanged, problemCount, fields, preview } = read;
  const rows = preview.map(({ row, values }) => ({ id: String(row), values }));
  const columns: Column<Row>[] = [
    { heading: 'Row', width: '4rem', look: 'figure', cell: ({ id }) => id },
    ...fields
      .filter(({ field }) => rows.some(({ values }) => values[field]))
      .map(({ field, label }) => ({ heading: label, cell: ({ values }: Row) => values[field] })),
  ];

  return (
    <>
      <Group role="status" gap={6}>
        <Badge tone="success">{formatCount(added)} new</Badge>
        <Badge tone="accent">{formatCount(updated)} to update</Badge>
        <Badge>{formatCount(unchanged)} already watched</Badge>
        <Badge tone={problemCount > 0 ? 'error' : undefined}>
          {formatCount(problemCount)} {problemCount === 1 ? 'problem' : 'problems'}
        </Badge>
      </Group>
      {problemCount > 0 && <Problems read={read} />}
      {rows.length > 0 && (
        <>
          <Title order={3}>First rows, as understood</Title>
          <div className={classes.preview}>
            <DataTable label="First rows" columns={columns} rows={rows} />
          </div>
        </>
      )}
    </>
  );
}
