import type { ReactNode } from 'react';
import type { SourceDetails } from '#shared/api/sources.ts';
import classes from './sources.module.css';
import { STATES, type Tone } from './states.ts';
import { useRunInProgress } from './use-run.ts';

export function StateLabel({ label, tone }: { label: string; tone: Tone }): ReactNode {
  return (
    <span className={classes.state} data-tone={tone}>
      {label}
    </span>
  );
}

export function SourceState({ source }: { source: SourceDetails }): ReactNode {
  const running = useRunInProgress(source.id);
  return running ? (
    <StateLabel label="Collecting..." tone="accent" />
  ) : (
    <StateLabel {...STATES[source.state]} />
  );
}
