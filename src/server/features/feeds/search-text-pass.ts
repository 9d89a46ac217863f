import { noteChange } from '#server/platform/database/remembered.ts';
import { fromJson } from '#server/platform/database/rows.ts';
import { storeSearchText } from '#server/platform/database/search-text.ts';
import type { Document } from '#server/platform/documents/collection.ts';
import type { Pass } from '#server/platform/passes.ts';
import { THE_PORTAL } from '#server/platform/reader.ts';
import type { FeedCollection } from '#shared/feeds/kinds.ts';
import { filterText } from './columns.ts';
import { readableItems } from './readable.ts';
import { seqsBefore } from './upkeep.ts';

const ITEMS_PER_STEP = 50;

/** Newest first, since those are the ones that people look for. */
export function feedSearchPass(collection: FeedCollection): Pass<number> {
  return {
    name: `search text of ${collection} with grams`,
    lock: collection,
    keysAfter: (trx, after) => seqsBefore(trx, collection, after, ITEMS_PER_STEP),
    async rewrite(trx, seqs) {
      const rows = await readableItems(trx, THE_PORTAL)
        .select(['seq', 'data'])
        .where('seq', 'in', seqs)
        .execute();
      const texts = rows.map(({ seq, data }) => ({ seq, text: filterText(fromJson<Document>(data)) }));
      if (await storeSearchText(trx, 'feed_search', texts)) await noteChange(trx, collection);
    },
  };
}
