import type { Portal } from '#server/platform/portal.ts';
import type { SourceKind } from '#server/sources/source-kind.ts';
import type { RunResult } from '#shared/api/sources.ts';
import type { FeedSource, Source } from './source-store.ts';

/** One collection of one source, while it is under way. */
export interface Run {
  platform: Portal;
  source: Source;
  trigger: 'schedule' | 'hand' | 'upload';
  startedAt: string;
  tally: Omit<RunResult, 'status' | 'error'>;
}

export interface FeedRun extends Run {
  source: FeedSource;
  kind: SourceKind;
}
