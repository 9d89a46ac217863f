import type { Db } from '#server/platform/database/engine.ts';
import { inBatches } from '#server/platform/pacing.ts';
import type { Platform } from '#server/platform/platform.ts';
import type { PagedEntries } from '#server/sources/reference-set.ts';
import type { CveFacts, TechniqueFacts } from '#shared/api/mentions.ts';
import { cvssScoresOf } from './cvss.ts';
import { pageOf, readPage } from './page-store.ts';
import { setVersions } from './sets.ts';

const IDS_AT_ONCE = 50;

/** Has an entry for every id. Ids are in upper case. */
export async function cveFactsOf(platform: Platform, ids: string[]): Promise<Map<string, CveFacts>> {
  const { db } = platform;
  const facts = new Map<string, CveFacts>();
  const hasCatalogue = (await setVersions(db)).has('kev');
  const cvss = await cvssScoresOf(platform, ids);

  // In order, so that a batch shares its pages of scores.
  for await (const batch of inBatches(ids.toSorted(), IDS_AT_ONCE)) {
    const scores = await scoresAround(db, batch);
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

/** The scores on the pages that would hold these ids. */
async function scoresAround(db: Db, ids: string[]): Promise<Map<string, PagedEntries['epss']>> {
  const scores = new Map<string, PagedEntries['epss']>();
  for (const page of new Set(ids.map((id) => pageOf('epss', id)))) {
    for (const [id, score] of await readPage(db, 'epss', page)) scores.set(id, score);
  }
  return scores;
}

/** Has an entry for every id. One that ATT&CK doesn't list has no name. */
export async function techniqueFactsOf(db: Db, ids: string[]): Promise<Map<string, TechniqueFacts>> {
  const known = await readPage(db, 'techniques');
  return new Map(ids.map((id) => [id, known.get(id) ?? { name: null, tactics: [] }]));
}
