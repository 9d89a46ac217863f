import type { ReferenceEntries, ReferenceSet, SetName } from '#server/sources/reference-set.ts';
import type { Preview } from '#shared/api/sources.ts';
import { readRows } from './read-rows.ts';

/** More than any set but the scores holds. */
const ITEMS_SHOWN = 5000;

export async function previewSet(set: ReferenceSet): Promise<Omit<Preview, 'url' | 'encoding'>> {
  const items: Preview['items'] = [];
  const { read, warnings } = await readRows<SetName>(set, (entries) => {
    for (const [key, entry] of entries.slice(0, ITEMS_SHOWN - items.length)) items.push(itemOf(key, entry));
  });
  return { items, total: read, warnings };
}

function itemOf(key: string, entry: ReferenceEntries[SetName]): Preview['items'][number] {
  if (Array.isArray(entry)) {
    const [epss, percentile] = entry;
    return { title: `${key}: ${epss}`, cve: key, epss, percentile };
  }
  return { title: 'otherNames' in entry ? entry.name : `${key}: ${entry.name}`, ...entry };
}
