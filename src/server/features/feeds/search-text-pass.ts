import { noteChange } from '#server/platform/database/remembered.ts';
import { fromJson } from '#server/platform/database/rows.ts';
import { storeSearchText } from '#server/platform/database/search-text.ts';
import type { Document } from '#server/platform/documents/collection.ts';
import type { Pass } from '#server/platform/passes.ts';
import type { FeedCollection } from '#shared/feeds/kinds.ts';
import { filterText } from './columns.ts';

const ITEMS_PER_STEP = 50;

/** Newest first, since those are the ones that people look for. */
export function feedSearchPass(collection: FeedCollection): Pass<number> {
  return {
    name: `search text of ${collection} with grams`,
    lock: collection,
    async step(trx, after) {
      let items = trx.selectFrom('feed_items').select(['seq', 'data']).where('collection', '=', collection);
      if (after !== null) items = items.where('seq', '<', after);
      const rows = await items.orderBy('seq', 'desc').limit(ITEMS_PER_STEP).execute();
      const texts = rows.map(({ seq, data }) => ({ seq, text: filterText(fromJson<Document>(data)) }));
      if (await storeSearchText(trx, 'feed_search', texts)) await noteChange(trx, collection);
      return rows.at(-1)?.seq;
    },
  };
}
