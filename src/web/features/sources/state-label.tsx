import type { ReactNode } from 'react';
import type { SourceDetails } from '#shared/api/sources.ts';
import classes from './sources.module.css';
import { needsAttention, STATES, type Tone } from './states.ts';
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
  const isRightlyEmpty = source.state === 'empty' && !needsAttention(source);
  return running ? (
    <StateLabel label="Collecting..." tone="accent" />
  ) : (
    <StateLabel {...STATES[source.state]} {...(isRightlyEmpty && { tone: 'quiet' })} />
  );
}

/** Says that another source has the same address. */
export function AddressWarning({ text }: { text: string | null }): ReactNode {
  if (!text) return null;
  return (
    <p className={classes.note} data-tone="warning">
      {text}
    </p>
  );
}
