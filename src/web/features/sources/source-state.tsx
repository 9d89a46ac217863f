import type { ReactNode } from 'react';
import type { SourceDetails } from '#shared/api/sources.ts';
import { writtenUtc } from '#shared/written-dates.ts';
import { counted, formatAgo, useNow } from '#web/lib/format.ts';
import { useRunInProgress } from './runs.tsx';
import classes from './sources.module.css';

export type Tone = 'success' | 'warning' | 'error' | 'accent' | 'quiet';

export const STATES: Record<SourceDetails['state'], { label: string; tone: Tone; meaning: string }> = {
  failing: { label: 'Failing', tone: 'error', meaning: 'Its last run failed.' },
  stale: { label: 'Stale', tone: 'warning', meaning: 'It has brought nothing new for too long.' },
  empty: { label: 'Empty', tone: 'warning', meaning: 'Its last run succeeded, but found no items.' },
  ok: { label: 'OK', tone: 'success', meaning: 'Its last run brought new or changed items.' },
  unchanged: {
    label: 'Unchanged',
    tone: 'success',
    meaning: 'Its last run succeeded, and found nothing new.',
  },
  waiting: { label: 'Waiting', tone: 'quiet', meaning: 'It has not been collected yet.' },
  paused: { label: 'Paused', tone: 'quiet', meaning: 'It is not collected, and its items do not expire.' },
};

const TROUBLES: SourceDetails['state'][] = ['failing', 'stale', 'empty'];

export function needsAttention({ state, problem, mayBeEmpty }: SourceDetails): boolean {
  return problem !== null || (state === 'empty' && !mayBeEmpty);
}

export function explainState({ state, problem }: SourceDetails): string {
  return problem ?? STATES[state].meaning;
}

/** The worst trouble first, then by name. */
export function byUrgency(a: SourceDetails, b: SourceDetails): number {
  const rank = (source: SourceDetails): number =>
    needsAttention(source) ? TROUBLES.indexOf(source.state) : TROUBLES.length;
  return rank(a) - rank(b) || a.name.localeCompare(b.name, 'en', { numeric: true });
}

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

/** A line of small print. Without a text, it is left out. */
export function Note({ tone, children }: { tone?: Tone; children: ReactNode }): ReactNode {
  if (!children) return null;
  return (
    <p className={classes.note} data-tone={tone}>
      {children}
    </p>
  );
}

function Time({ at, children }: { at: string; children: ReactNode }): ReactNode {
  return (
    <time dateTime={at} title={writtenUtc(at)}>
      {children}
    </time>
  );
}

export function LastSuccess({ source: { lastSuccessAt } }: { source: SourceDetails }): ReactNode {
  const now = useNow();
  return lastSuccessAt ? <Time at={lastSuccessAt}>{formatAgo(lastSuccessAt, now)}</Time> : 'never';
}

export function NextRun({ source: { nextRunAt, url } }: { source: SourceDetails }): ReactNode {
  const now = useNow();
  if (!nextRunAt) return url ? 'not scheduled' : 'on upload';
  const isDue = Date.parse(nextRunAt) - now < 60_000;
  return <Time at={nextRunAt}>{isDue ? 'due now' : formatAgo(nextRunAt, now)}</Time>;
}

export function Warnings({ warnings }: { warnings: string[] }): ReactNode {
  const distinct = [...new Set(warnings)];
  if (distinct.length === 0) return null;
  return (
    <details className={classes.warnings}>
      <summary>{counted(warnings.length, 'warning')}</summary>
      <ul>
        {distinct.map((warning) => (
          <li key={warning}>{warning}</li>
        ))}
      </ul>
    </details>
  );
}
