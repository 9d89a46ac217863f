import type { Db } from '#server/platform/database/engine.ts';
import { fromJson } from '#server/platform/database/json-column.ts';
import type { PagedEntries, PagedSet } from '#server/sources/reference-set.ts';

export type Page<Name extends PagedSet> = Record<string, PagedEntries[Name]>;

/** Entries whose keys differ only in their last three characters share a page: a thousand CVE ids at most. */
export function pageOf(set: PagedSet, key: string): string {
  return set === 'epss' ? key.slice(0, -3) : '';
}

/** Reads the entries with the given keys, or all of them, in one statement and so from one version of the set. */
export async function readEntries<Name extends PagedSet>(
  db: Db,
  set: Name,
  keys?: string[],
): Promise<Map<string, PagedEntries[Name]>> {
  const entries = new Map<string, PagedEntries[Name]>();
  if (keys?.length === 0) return entries;

  const wanted = keys && new Set(keys);
  const pages = [...new Set(keys?.map((key) => pageOf(set, key)))];
  const rows = await db
    .selectFrom('reference_pages')
    .select('data')
    .where('set', '=', set)
    .$if(pages.length > 0, (query) => query.where('page', 'in', pages))
    .execute();
  for (const { data } of rows) {
    for (const [key, entry] of Object.entries(fromJson<Page<Name>>(data))) {
      if (!wanted || wanted.has(key)) entries.set(key, entry);
    }
  }
  return entries;
}
