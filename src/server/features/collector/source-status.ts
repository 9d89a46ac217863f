import type { SourceStatus } from '#shared/api/feeds.ts';
import { kindOf } from './kind-of.ts';
import type { Source } from './source-store.ts';

export function statusOf(source: Source): SourceStatus {
  const { id, name, collection, lastStatus, lastSuccessAt, lastError } = source;
  return {
    id,
    name,
    collection,
    // Not the feed's own address, which may hold a key.
    credit: kindOf(source).credit ?? { text: name, url: null },
    state: lastStatus === 'failed' ? 'failing' : (lastStatus ?? 'waiting'),
    lastSuccessAt,
    lastError,
  };
}
