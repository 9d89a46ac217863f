import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import type { PastRun } from '#shared/api/sources.ts';
import { writtenDate } from '#shared/written-dates.ts';
import { api } from '#web/lib/api.ts';
import { formatCount } from '#web/lib/format.ts';
import { Badge } from '#web/ui/badge.tsx';
import { Card } from '#web/ui/card.tsx';
import { type Column, DataTable } from '#web/ui/data-table.tsx';
import { Empty, Loaded } from '#web/ui/states.tsx';
import { POLL_MS } from './queries.ts';
import classes from './sources.module.css';
import { StateLabel } from './state-label.tsx';
import { STATES } from './states.ts';
import { Warnings } from './warnings.tsx';
import { describeDuration } from './wording.ts';

const OUTCOMES = {
  ok: STATES.ok,
  unchanged: STATES.unchanged,
  failed: { ...STATES.failing, label: 'Failed' },
};

function Outcome({ run }: { run: PastRun }): ReactNode {
  return (
    <>
      <StateLabel {...OUTCOMES[run.status]} /> {run.uploaded && <Badge>Uploaded</Badge>}
      {run.error && (
        <p className={classes.note} data-tone="error">
          {run.error}
        </p>
      )}
      <Warnings warnings={run.warnings} />
    </>
  );
}

const COLUMNS: Column<PastRun>[] = [
  { heading: 'Started (UTC)', width: '9.5rem', look: 'date', cell: (run) => writtenDate(run.startedAt) },
  { heading: 'Result', look: 'title', cell: (run) => <Outcome run={run} /> },
  { heading: 'Read', width: '4.75rem', look: 'figure', cell: (run) => formatCount(run.read) },
  { heading: 'Added', width: '5rem', look: 'figure', cell: (run) => formatCount(run.added) },
  { heading: 'Updated', width: '5.75rem', look: 'figure', cell: (run) => formatCount(run.updated) },
  { heading: 'Skipped', width: '5.5rem', look: 'figure', cell: (run) => formatCount(run.skipped) },
  { heading: 'Took', width: '5.25rem', look: 'figure', cell: (run) => describeDuration(run.durationMs) },
];

export function RecentRuns({ id }: { id: string }): ReactNode {
  const runs = useQuery({
    queryKey: ['source-runs', id],
    queryFn: async () => (await api.sourceRuns(id)).items.map((run) => ({ ...run, id: run.startedAt })),
    refetchInterval: POLL_MS,
  });
  return (
    <Card title="Recent runs">
      <Loaded query={runs} loading="Loading runs..." failed="Failed to load runs.">
        {(rows) =>
          rows.length > 0 ? (
            <DataTable label="Recent runs" columns={COLUMNS} rows={rows} />
          ) : (
            <Empty message="No run has finished yet." />
          )
        }
      </Loaded>
    </Card>
  );
}
