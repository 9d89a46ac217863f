import type { Platform } from '#server/platform/platform.ts';
import type { SourceKind } from '#server/sources/source-kind.ts';
import type { RunResult } from '#shared/api/sources.ts';
import type { FeedSource, Source } from './source-store.ts';

/** One collection of one source, while it is under way. */
export interface Run {
  platform: Platform;
  source: Source;
  startedAt: string;
  tally: Omit<RunResult, 'status' | 'error'>;
}

export interface FeedRun extends Run {
  source: FeedSource;
  kind: SourceKind;
}
