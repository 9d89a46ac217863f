import { type Db, fromJson } from '#server/platform/db.ts';
import { inSlices } from '#server/platform/pacing.ts';
import type { Reader } from '#server/platform/reader.ts';
import { Refusal } from '#server/platform/refusal.ts';
import type { Flaw } from '#shared/api/flaws.ts';
import type { Watch } from '#shared/api/watches.ts';
import { typedCve } from '#shared/cves.ts';
import { ownerOf, watchName } from '#shared/watches/fields.ts';
import { articlesIn, readableArticles } from '../../articles/index.ts';
import { entriesMentioning, mentionKey } from '../../knowledge/index.ts';
import { readableWatches } from '../../watchlist/index.ts';
import { catalogueAlerts } from './readable.ts';
import { findStanding, type Standing } from './standing.ts';

const MOST_PRODUCTS = 20;

export function requireCve(typed: string): string {
  const cve = typedCve(typed);
  if (!cve) throw new Refusal('invalid', `"${typed}" is not a CVE id, such as CVE-2024-3400.`);
  return cve;
}

export async function findFlaw(db: Db, reader: Reader, cve: string): Promise<Flaw> {
  return presentFlaw(db, reader, await findStanding(db, reader, cve));
}

export async function presentFlaws(db: Db, reader: Reader, standings: Standing[]): Promise<Flaw[]> {
  const flaws: Flaw[] = [];
  for await (const standing of inSlices(standings)) flaws.push(await presentFlaw(db, reader, standing));
  return flaws;
}

async function presentFlaw(
  db: Db,
  reader: Reader,
  { decisions, entry, ...standing }: Standing,
): Promise<Flaw> {
  const { cve, state, stateAt: at, stateBy: by, owner, note } = decisions;
  return {
    cve,
    name: entry?.name ?? '',
    ransomware: entry?.ransomware === 1,
    state,
    stateSet: at && by ? { at, by } : null,
    owner,
    note,
    catalogueDueDate: entry?.dueDate ?? null,
    ...standing,
    products: await productsWith(db, reader, cve),
    advisory: await advisoryOn(db, reader, cve),
  };
}

async function productsWith(db: Db, reader: Reader, cve: string): Promise<Flaw['products']> {
  const rows = await catalogueAlerts(db, reader)
    .where('alerts.itemId', '=', cve)
    .innerJoin(readableWatches(db, reader).selectAll().as('watch'), 'watch.seq', 'alerts.watchSeq')
    .select(['alerts.id as alertId', 'alerts.confidence', 'watch.data'])
    .orderBy('alerts.confidence', 'desc')
    .orderBy('watch.name')
    .limit(MOST_PRODUCTS)
    .execute();
  return rows.map(({ alertId, confidence, data }) => {
    const watch = fromJson<Watch<'products'>>(data);
    return {
      id: watch.id,
      name: watchName({ collection: 'products', watch }),
      owner: ownerOf(watch) ?? null,
      confidence: confidence === 'strong' ? 'strong' : 'possible',
      alertId,
    };
  });
}

/** A published one comes before a draft. */
async function advisoryOn(db: Db, reader: Reader, cve: string): Promise<Flaw['advisory']> {
  const keys = [mentionKey({ type: 'cve', value: cve })];
  const naming = entriesMentioning(db, reader, keys, ['advisoryArticles']).select('articleSeq');
  const advisories = readableArticles(db, reader).where('seq', 'in', naming);
  const [found] = await articlesIn(advisories.orderBy('draft').orderBy('createdAt', 'desc').limit(1));
  if (!found) return null;
  const { id, title = '', draft } = found.article;
  return { id, title, draft };
}
