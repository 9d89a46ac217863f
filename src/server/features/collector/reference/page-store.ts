import type { Db } from '#server/platform/database/engine.ts';
import { fromJson } from '#server/platform/database/rows.ts';
import type { PagedEntries, PagedSet } from '#server/sources/reference-set.ts';

type Entries<Name extends PagedSet> = Map<string, PagedEntries[Name]>;

/** The one page of every set but the scores. */
const ONLY_PAGE = '';

/** CVE ids that differ only in their last three digits share a page. */
export function pageOf(set: PagedSet, key: string): string {
  return set === 'epss' ? key.slice(0, -3) : ONLY_PAGE;
}

export async function readPage<Name extends PagedSet>(
  db: Db,
  set: Name,
  page = ONLY_PAGE,
): Promise<Entries<Name>> {
  const row = await db
    .selectFrom('reference_pages')
    .select('data')
    .where('set', '=', set)
    .where('page', '=', page)
    .executeTakeFirst();
  return new Map(row ? fromJson<[string, PagedEntries[Name]][]>(row.data) : []);
}

/** Each page is its entries as JSON: a list of key and value pairs. */
export async function writePages(trx: Db, set: PagedSet, pages: Map<string, string>): Promise<void> {
  await trx.deleteFrom('reference_pages').where('set', '=', set).execute();
  for (const [page, data] of pages) {
    await trx.insertInto('reference_pages').values({ set, page, data }).execute();
  }
}
