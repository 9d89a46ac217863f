import { readAdminSettings } from '#server/platform/database/admin-settings.ts';
import { defineSetting, type Setting } from '#server/platform/database/settings.ts';
import { RequestFailure, requireSuccess } from '#server/platform/outbound/failures.ts';
import { inBatches } from '#server/platform/pacing.ts';
import type { Platform } from '#server/platform/platform.ts';
import { DAY, MINUTE, SECOND, timestamp } from '#server/platform/time.ts';
import { readCvss } from '#server/sources/cve.ts';
import { UnreadableReply } from '#server/sources/source-kind.ts';
import type { CveService } from '#shared/api/sources.ts';

export const cveService: Setting<CveService> = defineSetting('cve-service', {
  url: 'https://cveawg.mitre.org/api/cve/{id}',
});

/** A reader waits for these. An article that names more gets the rest at later readings. */
const LOOK_UPS_AT_ONCE = 10;
const LIMITS = { timeoutMs: 3 * SECOND, maxBytes: 2 * 2 ** 20 };
const KEPT_MS = { score: 30 * DAY, noScore: DAY, failure: 15 * MINUTE };

/** Which CVEs staff write about is confidential, so nothing is asked outside unless an admin has allowed it. */
export async function cvssScoresOf(platform: Platform, ids: string[]): Promise<Map<string, number | null>> {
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
    await db
      .insertInto('cvss_scores')
      .values(row)
      .onConflict((conflict) => conflict.doNothing())
      .execute();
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
