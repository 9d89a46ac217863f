import type { SourceStatus } from '#shared/api/feeds.ts';
import type { SourceDetails } from '#shared/api/sources.ts';
import type { Versioned } from '#shared/api/versions.ts';
import { healthOf } from './health.ts';
import { intervalOf, kindOf } from './kind-of.ts';
import { isScheduled, type Source } from './source-store.ts';

/** For every user, so without the source's address, which may hold a key. */
export function statusOf(source: Source): SourceStatus {
  const { id, name, collection, lastSuccessAt, lastError } = source;
  const credit = kindOf(source).credit ?? { text: name, url: null };
  return { id, name, collection, credit, ...healthOf(source), lastSuccessAt, lastError };
}

export function detailsOf(source: Versioned<Source>): SourceDetails {
  return {
    ...statusOf(source),
    version: source.version,
    kind: source.kind,
    url: source.url,
    intervalMinutes: intervalOf(source),
    paused: source.paused === 1,
    nextRunAt: isScheduled(source) ? source.nextRunAt : null,
  };
}
