import type { Platform } from '#server/platform/platform.ts';
import type { RunResult } from '#shared/api/sources.ts';
import type { Source } from './source-store.ts';

/** One collection of one source, while it is under way. */
export interface Run {
  platform: Platform;
  source: Source;
  startedAt: string;
  tally: Omit<RunResult, 'status' | 'error'>;
}
