import type { ReactNode } from 'react';
import type { FirestoreImport } from '#shared/api/moving-in.ts';
import { formatCount } from '#web/lib/format.ts';
import { Card, CardBody } from '#web/ui/card.tsx';
import { type Column, DataTable } from '#web/ui/data-table.tsx';

const PROBLEMS_SHOWN = 1000;

type CollectionRow = FirestoreImport['collections'][number] & { id: string };
type ProblemRow = FirestoreImport['problems'][number] & { id: string };

const COLLECTION_COLUMNS: Column<CollectionRow>[] = [
  { heading: 'Collection', look: 'title', cell: ({ name }) => name },
  { heading: 'New', width: '18%', look: 'figure', cell: ({ added }) => formatCount(added) },
  { heading: 'Already here', width: '18%', look: 'figure', cell: ({ unchanged }) => formatCount(unchanged) },
  { heading: 'Left out', width: '18%', look: 'figure', cell: ({ leftOut }) => formatCount(leftOut) },
];

const PROBLEM_COLUMNS: Column<ProblemRow>[] = [
  {
    heading: 'Document',
    width: '120px',
    look: 'figure',
    cell: ({ row }) => (row > 0 ? formatCount(row) : 'File'),
  },
  { heading: 'Problem', cell: ({ message }) => message },
];

export function CollectionTable({ collections }: Pick<FirestoreImport, 'collections'>): ReactNode {
  if (collections.length === 0) return null;
  const rows = collections.map((collection) => ({ ...collection, id: collection.name }));
  return <DataTable label="Collections" columns={COLLECTION_COLUMNS} rows={rows} />;
}

export function ProblemCard({ problems }: Pick<FirestoreImport, 'problems'>): ReactNode {
  if (problems.length === 0) return null;
  const rows = problems.slice(0, PROBLEMS_SHOWN).map((problem, index) => ({ ...problem, id: String(index) }));
  return (
    <Card title="Problems">
      <DataTable label="Problems" columns={PROBLEM_COLUMNS} rows={rows} />
      {problems.length > rows.length && (
        <CardBody>
          These are the first {formatCount(rows.length)} of {formatCount(problems.length)}. The command{' '}
          <code>watchfloor import firestore</code> lists them all.
        </CardBody>
      )}
    </Card>
  );
}
