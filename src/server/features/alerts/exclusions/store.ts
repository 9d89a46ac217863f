import { audit } from '#server/platform/audit.ts';
import type { Db } from '#server/platform/db.ts';
import { quoted } from '#server/platform/edits/describe.ts';
import { derivedId } from '#server/platform/ids.ts';
import { inBatches } from '#server/platform/pacing.ts';
import { type Reader, THE_PORTAL } from '#server/platform/reader.ts';
import { Refusal } from '#server/platform/refusal.ts';
import { timestamp } from '#server/platform/time.ts';
import type { Excluded, ExcludingCollection, Exclusion } from '#shared/api/exclusions.ts';
import type { AnyWatch } from '#shared/api/watches.ts';
import { excludedName } from '#shared/exclusions.ts';
import { watchName } from '#shared/watches/fields.ts';
import { findWatch, readableWatches, storeWatches } from '../../watchlist/index.ts';

/* Exclusions are kept beside their watch and not in it, so that no edit or import of the watch can drop them. */

const IDS_PER_QUERY = 1000;

type Owner = Pick<Exclusion, 'watchCollection' | 'watchId'>;

/** Newest first. */
async function selectExclusions(
  db: Db,
  reader: Reader,
  column: 'exclusions.id' | 'watches.id',
  values: string[],
): Promise<Exclusion[]> {
  const found: Exclusion[] = [];
  for await (const batch of inBatches(values, IDS_PER_QUERY)) {
    const rows = await readableWatches(db, reader)
      .innerJoin('exclusions', 'watches.seq', 'exclusions.watchSeq')
      .select(['exclusions.id', 'kind', 'text', 'at', 'by'])
      .select(['watches.collection as watchCollection', 'watches.id as watchId'])
      .$narrowType<{ watchCollection: ExcludingCollection }>()
      .where(column, 'in', batch)
      .orderBy('at', 'desc')
      .execute();
    found.push(...rows);
  }
  return found;
}

/** By the watch's id. */
export async function exclusionsOfWatches(
  db: Db,
  reader: Reader,
  collection: ExcludingCollection,
  ids: string[],
): Promise<Map<string, Exclusion[]>> {
  const byWatch = new Map<string, Exclusion[]>();
  for (const found of await selectExclusions(db, reader, 'watches.id', [...new Set(ids)])) {
    if (found.watchCollection !== collection) continue;
    const own = byWatch.get(found.watchId) ?? [];
    own.push(found);
    byWatch.set(found.watchId, own);
  }
  return byWatch;
}

/** The caller holds the watchlist's lock. Adding one again changes nothing. */
export async function addExclusion(
  trx: Db,
  { watchSeq, ...owner }: Owner & { watchSeq: number },
  { kind, text }: Excluded,
  by: string,
): Promise<Exclusion> {
  const id = derivedId([owner.watchCollection, owner.watchId, kind, text].join('\n'));
  const [stored] = await selectExclusions(trx, THE_PORTAL, 'exclusions.id', [id]);
  if (stored) return stored;
  const row = { id, kind, text, at: timestamp(), by };
  await noteExclusion(trx, { ...row, ...owner }, 'Excluded a match');
  await trx
    .insertInto('exclusions')
    .values({ ...row, watchSeq })
    .execute();
  return { ...row, ...owner };
}

/** The caller holds the watchlist's lock. */
export async function removeExclusion(trx: Db, id: string): Promise<void> {
  const [stored] = await selectExclusions(trx, THE_PORTAL, 'exclusions.id', [id]);
  if (!stored) throw new Refusal('not-found', 'This match is not excluded, or its watch was deleted.');
  await noteExclusion(trx, stored, 'Allowed an excluded match again');
  await trx.deleteFrom('exclusions').where('id', '=', id).execute();
}

export async function requireWatch(db: Db, { watchCollection, watchId }: Owner): Promise<AnyWatch> {
  const watch = await findWatch(db, THE_PORTAL, watchCollection, watchId);
  if (!watch) throw new Refusal('not-found', 'The watch was deleted. Nothing was saved.');
  return { collection: watchCollection, watch } as AnyWatch;
}

/** Storing the watch as it is has it matched again, which withdraws or restores its alerts, also after a crash. */
async function noteExclusion(trx: Db, exclusion: Exclusion, action: string): Promise<void> {
  const watch = await requireWatch(trx, exclusion);
  await storeWatches(trx, [watch]);
  await audit(trx, {
    area: 'watch',
    action,
    target: `${quoted(watchName(watch))}: ${excludedName(exclusion)}`,
  });
}
