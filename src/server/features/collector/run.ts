import type { Platform } from '#server/platform/platform.ts';
import type { SourceKind } from '#server/sources/source-kind.ts';
import type { RunResult } from '#shared/api/sources.ts';
import type { Feeds } from '../feeds/index.ts';
import type { References } from './reference/replace-set.ts';
import type { FeedSource, Source } from './source-store.ts';

export type Collector = Platform & Feeds & References;

/** One collection of one source, while it is under way. */
export interface Run {
  platform: Collector;
  source: Source;
  trigger: 'schedule' | 'hand' | 'upload';
  startedAt: string;
  tally: Omit<RunResult, 'status' | 'error'>;
}

export interface FeedRun extends Run {
  source: FeedSource;
  kind: SourceKind;
}
