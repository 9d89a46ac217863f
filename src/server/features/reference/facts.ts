import { inBatches } from '#server/platform/batches.ts';
import type { Db } from '#server/platform/database/engine.ts';
import type { Platform } from '#server/platform/platform.ts';
import type { CveFacts, TechniqueFacts } from '#shared/api/mentions.ts';
import { readEntries } from './page-store.ts';
import { setVersions } from './sets.ts';

const IDS_AT_ONCE = 50;

/** Has an entry for every id. Ids are in upper case. */
export async function cveFactsOf(platform: Platform, ids: string[]): Promise<Map<string, CveFacts>> {
  const { db } = platform;
  const facts = new Map<string, CveFacts>();
  const hasCatalogue = (await setVersions(db)).has('kev');
  const cvss = new Map<string, number | null>();

  // In order, so that a batch shares its pages of scores.
  for await (const batch of inBatches(ids.toSorted(), IDS_AT_ONCE)) {
    const scores = await readEntries(db, 'epss', batch);
    const exploited = await db.selectFrom('exploited_cves').selectAll().where('cve', 'in', batch).execute();
    for (const id of batch) {
      const entry = exploited.find(({ cve }) => cve === id);
      const [epss = null, epssPercentile = null] = scores.get(id) ?? [];
      facts.set(id, {
        exploited: hasCatalogue ? entry !== undefined : null,
        ransomware: hasCatalogue ? entry?.ransomware === 1 : null,
        dueDate: entry?.dueDate ?? null,
        name: entry?.name || null,
        epss,
        epssPercentile,
        cvss: cvss.get(id) ?? null,
      });
    }
  }
  return facts;
}

/** Has an entry for every id. One that ATT&CK doesn't list has no name. */
export async function techniqueFactsOf(db: Db, ids: string[]): Promise<Map<string, TechniqueFacts>> {
  const known = await readEntries(db, 'techniques', ids);
  return new Map(ids.map((id) => [id, known.get(id) ?? { name: null, tactics: [] }]));
}
