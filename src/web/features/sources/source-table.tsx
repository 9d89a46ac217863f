import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { SourceDetails } from '#shared/api/sources.ts';
import { type Column, DataTable } from '#web/ui/data-table.tsx';
import { sourceAddress } from './addresses.ts';
import { useKindLabel } from './queries.ts';
import { RunButton, UploadButton } from './run-buttons.tsx';
import classes from './sources.module.css';
import { AddressWarning, SourceState } from './state-label.tsx';
import { explainState, needsAttention, STATES } from './states.ts';
import { LastSuccess, NextRun } from './times.tsx';
import { COLLECTION_LABELS } from './wording.ts';

function SourceCell({ source }: { source: SourceDetails }): ReactNode {
  const kind = useKindLabel(source.kind);
  return (
    <>
      <Link to={sourceAddress(source.id)} className={classes.name} dir="auto">
        {source.name}
      </Link>
      <p className={classes.note}>
        {COLLECTION_LABELS[source.collection]} · {kind}
      </p>
      {needsAttention(source) && (
        <p className={classes.note} data-tone={STATES[source.state].tone}>
          {explainState(source)}
        </p>
      )}
      <AddressWarning text={source.warning} />
    </>
  );
}

const COLUMNS: Column<SourceDetails>[] = [
  { heading: 'Source', look: 'title', cell: (source) => <SourceCell source={source} /> },
  { heading: 'State', width: '8rem', cell: (source) => <SourceState source={source} /> },
  {
    heading: 'Last success',
    width: '8.75rem',
    look: 'figure',
    cell: (source) => <LastSuccess source={source} />,
  },
  { heading: 'Next run', width: '8.25rem', look: 'figure', cell: (source) => <NextRun source={source} /> },
  {
    heading: 'Collect',
    width: '8.5rem',
    look: 'action',
    cell: (source) =>
      source.url ? <RunButton source={source} inRow /> : <UploadButton source={source} inRow />,
  },
];

export function SourceTable({ sources }: { sources: SourceDetails[] }): ReactNode {
  return <DataTable label="Sources" columns={COLUMNS} rows={sources} />;
}
