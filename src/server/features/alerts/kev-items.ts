import type { Db } from '#server/platform/database/engine.ts';
import type { ExploitedCve } from '#server/sources/reference-set.ts';
import type { Document } from '../collections/index.ts';
import { listExploited } from '../reference/index.ts';

/** An entry of the catalogue of exploited vulnerabilities, in the form of a feed's item. */
export function kevItem(entry: ExploitedCve): { item: Document } {
  const { cve, name, dateAdded } = entry;
  const link = `https://www.cisa.gov/known-exploited-vulnerabilities-catalog?search_api_fulltext=${cve}`;
  return {
    item: {
      ...entry,
      id: cve,
      title: name ? `${cve}: ${name}` : cve,
      date: dateAdded,
      source: 'Catalogue of exploited vulnerabilities',
      link,
    },
  };
}

export async function kevItems(db: Db): Promise<{ item: Document }[]> {
  return (await listExploited(db)).map(kevItem);
}
