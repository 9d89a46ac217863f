import type { ReactNode } from 'react';
import type { SourceDetails } from '#shared/api/sources.ts';
import { writtenUtc } from '#shared/written-dates.ts';
import { formatAgo, useNow } from '#web/lib/format-ago.ts';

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
