import type { SourceStatus } from '#shared/api/feeds.ts';
import type { SourceDetails } from '#shared/api/sources.ts';
import type { Versioned } from '#shared/api/versions.ts';
import { addressWarnings } from '#shared/web-link.ts';
import { healthOf, updatedAtOf } from './health.ts';
import { intervalOf, kindOf } from './kind-of.ts';
import { isScheduled, type Source } from './source-store.ts';

/** For every user, so without the source's address, which may hold a key. */
export function statusOf(source: Source): SourceStatus {
  const { id, name, collection, lastSuccessAt, lastError } = source;
  const { credit, itemSource = name } = kindOf(source);
  return {
    id,
    name,
    collection,
    credit: credit ?? { text: name, url: null },
    itemSource,
    ...healthOf(source),
    lastSuccessAt,
    lastError,
    updatedAt: updatedAtOf(source),
  };
}

/** What admins see of a source, which depends on all the others. */
export function detailsAmong(all: Source[]): (source: Versioned<Source>) => SourceDetails {
  const warningOf = addressWarnings(all);
  return (source) => ({
    ...statusOf(source),
    version: source.version,
    kind: source.kind,
    url: source.url,
    intervalMinutes: intervalOf(source),
    paused: source.paused === 1,
    nextRunAt: isScheduled(source) ? source.nextRunAt : null,
    mayBeEmpty: kindOf(source).mayEmptyFrom !== undefined,
    warning: warningOf(source),
  });
}
