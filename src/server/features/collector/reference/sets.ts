import type { Db } from '#server/platform/database/engine.ts';
import type { SetName } from '#server/sources/reference-set.ts';
import { type ReferenceKind, referenceKind } from '#shared/api/mentions.ts';

/** A kind counts as collected once any one of these is there. */
const SETS_OF_KIND: Record<ReferenceKind, SetName[]> = {
  kev: ['kev'],
  epss: ['epss'],
  attack: ['techniques'],
  galaxy: ['threat-actors', 'ransomware-groups'],
};

/** The version of each set that has been collected. */
export async function setVersions(db: Db): Promise<Map<string, string>> {
  const rows = await db.selectFrom('reference_sets').selectAll().execute();
  return new Map(rows.map(({ name, version }) => [name, version]));
}

export async function writeVersion(trx: Db, name: SetName, version: string): Promise<void> {
  await trx
    .insertInto('reference_sets')
    .values({ name, version })
    .onConflict((conflict) => conflict.column('name').doUpdateSet({ version }))
    .execute();
}

export async function missingReferences(db: Db): Promise<ReferenceKind[]> {
  const collected = await setVersions(db);
  return referenceKind.options.filter((kind) => !SETS_OF_KIND[kind].some((set) => collected.has(set)));
}
