import { readAdminSettings } from '#server/platform/database/admin-settings.ts';
import { type Db, defineSetting, keepStored, type Setting } from '#server/platform/db.ts';
import { RequestFailure, requireSuccess } from '#server/platform/outbound/failures.ts';
import { inBatches } from '#server/platform/pacing.ts';
import type { Platform } from '#server/platform/platform.ts';
import { DAY, MINUTE, SECOND, timestamp } from '#server/platform/time.ts';
import { readCvss } from '#server/sources/cve.ts';
import type { PagedEntries } from '#server/sources/reference-set.ts';
import { UnreadableReply } from '#server/sources/source-kind.ts';
import type { CveFacts, TechniqueFacts } from '#shared/api/mentions.ts';
import type { CveService } from '#shared/api/sources.ts';
import { pageOf, readPage, setVersions } from './store.ts';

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

export const cveService: Setting<CveService> = defineSetting('cve-service', {
  url: 'https://cveawg.mitre.org/api/cve/{id}',
});

/** The reply waits for these. If an article names more CVEs, the rest are looked up when it is next opened. */
const LOOK_UPS_AT_ONCE = 10;
const LIMITS = { timeoutMs: 3 * SECOND, maxBytes: 2 * 2 ** 20 };
const KEPT_MS = { score: 30 * DAY, noScore: DAY, failure: 15 * MINUTE };

/** Which CVEs staff write about is confidential, so nothing is asked outside unless an admin has allowed it. */
async function cvssScoresOf(platform: Platform, ids: string[]): Promise<Map<string, number | null>> {
  const { db } = platform;
  const scores = new Map<string, number | null>();
  const now = timestamp();
  for await (const batch of inBatches(ids, 500)) {
    const rows = await db
      .selectFrom('cvss_scores')
      .selectAll()
      .where('cve', 'in', batch)
      .where('expiresAt', '>', now)
      .execute();
    for (const { cve, score } of rows) scores.set(cve, score);
  }

  const unknown = ids.filter((id) => !scores.has(id)).slice(0, LOOK_UPS_AT_ONCE);
  if (unknown.length === 0 || !(await readAdminSettings(db)).cveLookup) return scores;

  const { url } = await cveService.read(db);
  const found = await Promise.all(unknown.map((cve) => lookUp(platform, url, cve)));
  await db.deleteFrom('cvss_scores').where('expiresAt', '<=', now).execute();
  for (const row of found) {
    scores.set(row.cve, row.score);
    await db.insertInto('cvss_scores').values(row).onConflict(keepStored).execute();
  }
  return scores;
}

async function lookUp(
  { outbound, log }: Platform,
  template: string,
  cve: string,
): Promise<{ cve: string; score: number | null; expiresAt: string }> {
  try {
    const answer = await outbound.request({ url: template.replaceAll('{id}', cve), ...LIMITS });
    if (answer.status !== 404) requireSuccess(answer);
    const score = answer.status === 404 ? null : readCvss({ ...answer, contentType: null }, cve);
    return { cve, score, expiresAt: timestamp(score === null ? KEPT_MS.noScore : KEPT_MS.score) };
  } catch (error) {
    if (!(error instanceof RequestFailure || error instanceof UnreadableReply)) throw error;
    log.warn({ reason: error.message }, 'A CVE could not be looked up');
    return { cve, score: null, expiresAt: timestamp(KEPT_MS.failure) };
  }
}
