import type { SourceCollection } from '#shared/api/feeds.ts';
import type { RunResult } from '#shared/api/sources.ts';
import { FEED_LABELS } from '#shared/feeds/kinds.ts';
import { counted, formatCount } from '#web/lib/format.ts';

export const SOURCES_ADDRESS = '/admin/sources';
export const BACK_TO_SOURCES = { label: 'Back to Sources', to: SOURCES_ADDRESS };

export function sourceAddress(id: string): string {
  return `${SOURCES_ADDRESS}/${encodeURIComponent(id)}`;
}

export const COLLECTION_LABELS: Record<SourceCollection, string> = {
  ...FEED_LABELS,
  reference: 'Reference data',
};

export function describeInterval(minutes: number): string {
  if (minutes % 1440 === 0) return counted(minutes / 1440, 'day');
  return minutes % 60 === 0 ? counted(minutes / 60, 'hour') : counted(minutes, 'minute');
}

export function describeDuration(ms: number): string {
  return ms < 1000 ? `${Math.round(ms)} ms` : `${(ms / 1000).toFixed(1)} s`;
}

export function describeRun(run: RunResult): string {
  if (run.status === 'failed') return run.error ?? 'It failed.';
  const summary =
    run.status === 'unchanged'
      ? 'nothing new'
      : `${formatCount(run.added)} added, ${formatCount(run.updated)} updated`;
  const skipped = run.skipped > 0 ? `, ${formatCount(run.skipped)} skipped` : '';
  const warnings = run.warnings.length > 0 ? `, with ${counted(run.warnings.length, 'warning')}` : '';
  return `${summary}${skipped}${warnings}.`;
}
