import type { SourceDetails } from '#shared/api/sources.ts';

export type Tone = 'success' | 'warning' | 'error' | 'accent' | 'quiet';

export const STATES: Record<SourceDetails['state'], { label: string; tone: Tone; meaning: string }> = {
  failing: { label: 'Failing', tone: 'error', meaning: 'Its last run failed.' },
  stale: { label: 'Stale', tone: 'warning', meaning: 'It has brought nothing new for too long.' },
  empty: { label: 'Empty', tone: 'warning', meaning: 'It answers, but lists no items.' },
  ok: { label: 'OK', tone: 'success', meaning: 'Its last run brought new or changed items.' },
  unchanged: { label: 'Unchanged', tone: 'success', meaning: 'It answers, and had nothing new last time.' },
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
