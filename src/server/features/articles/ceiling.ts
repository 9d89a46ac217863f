import { type Expression, type SqlBool, sql } from 'kysely';
import type { Db } from '#server/platform/database/engine.ts';
import { noSuchDocument } from '#server/platform/documents/collection.ts';
import type { Server } from '#server/platform/http/server-type.ts';
import { ARTICLE_COLLECTIONS } from '#shared/articles/kinds.ts';
import { isFields } from '#shared/fields.ts';
import { DEFAULT_TLP, isWithin, markingsWithin, type Tlp } from '#shared/tlp.ts';
import { findStored } from './store.ts';

export function isReadable({ tlp = DEFAULT_TLP }: { tlp?: Tlp }, ceiling: Tlp): boolean {
  return isWithin(tlp, ceiling);
}

/** For a token, an article above its ceiling does not exist, on any route under that article's address. */
export function hideArticlesAboveCeiling(server: Server, db: Db): void {
  server.addHook('onRequest', async ({ caller, params, routeOptions: { url = '' } }) => {
    const collection = ARTICLE_COLLECTIONS.find((name) => url.startsWith(`/api/collections/${name}/:id`));
    if (!caller?.token || !collection || !isFields(params)) return;
    const id = String(params.id);
    const stored = await findStored(db, collection, id);
    if (stored && !isReadable(stored.article, caller.ceiling)) noSuchDocument(collection, id);
  });
}

/** For any query on `articles` or `article_heads`. Without a ceiling to apply it adds nothing, so signed-in users' lists stay on their index. */
export function withinCeiling(ceiling: Tlp): Expression<SqlBool> {
  return ceiling === 'RED' ? sql`1 = 1` : sql`tlp in (${sql.join(markingsWithin(ceiling))})`;
}
