import { crc32 } from 'node:zlib';
import { sql } from 'kysely';
import type { Db } from '#server/platform/db.ts';
import { MINUTE } from '#server/platform/time.ts';
import { isCountry } from './places.ts';
import { unpackTerms } from './terms.ts';

/* An index of each item's weightiest terms. It finds an item's likely companions in a crowd, without reading the crowd. */

const KEYS_PER_ITEM = 6;

interface Keyed {
  itemSeq: number;
  toldAt: string;
  terms: string | null;
}

export async function storeKeys(trx: Db, items: Keyed[]): Promise<void> {
  const seqs = items.map(({ itemSeq }) => itemSeq);
  await trx.deleteFrom('story_keys').where('itemSeq', 'in', seqs).execute();
  const rows = items.flatMap(({ itemSeq, toldAt, terms }) => {
    const minute = Math.floor(Date.parse(toldAt) / MINUTE);
    return keysIn(terms).map((key) => ({ itemSeq, key, minute }));
  });
  if (rows.length > 0) await trx.insertInto('story_keys').values(rows).execute();
}

/** A country is named too often to lead anywhere. Two terms with one checksum cost only a needless comparison. */
function keysIn(terms: string | null): number[] {
  const weightiest = [...unpackTerms(terms ?? '').weights]
    .filter(([term]) => !isCountry(term))
    .sort((a, b) => b[1] - a[1])
    .slice(0, KEYS_PER_ITEM);
  return [...new Set(weightiest.map(([term]) => crc32(term) | 0))];
}

/**
 * For each key of each of these items, the `seq`s of the items just before and just after it that have that key too.
 * Where those are more than `most`, the ones with the fewest keys in common are left out.
 */
export async function itemsSharingKeys(
  db: Db,
  seqs: number[],
  withinMs: number,
  most: number,
): Promise<number[]> {
  const minutes = sql.lit(withinMs / MINUTE);
  const nearest = (sign: '<' | '>', direction: 'desc' | 'asc') =>
    db
      .selectFrom('story_keys as other')
      .select(
        sql<
          number | null
        >`case when abs(other.minute - own.minute) <= ${minutes} then other."itemSeq" end`.as('seq'),
      )
      .where('other.key', '=', sql.ref<number>('own.key'))
      .where(sql<boolean>`(other.minute, other."itemSeq") ${sql.raw(sign)} (own.minute, own."itemSeq")`)
      .orderBy('other.minute', direction)
      .orderBy('other.itemSeq', direction)
      .limit(1);
  const sides = db
    .selectFrom('story_keys as own')
    .select(['own.itemSeq', nearest('<', 'desc').as('earlier'), nearest('>', 'asc').as('later')])
    .where('own.itemSeq', 'in', seqs);
  const { rows } = await sql<{ seq: number }>`
    with sides as materialized ${sides},
    pairs as (select "itemSeq", earlier as seq from sides union select "itemSeq", later from sides)
    select seq from pairs where seq is not null group by seq
    order by max((
      select count(*) from story_keys as ours
      join story_keys as theirs on theirs."itemSeq" = pairs.seq and theirs.key = ours.key
      where ours."itemSeq" = pairs."itemSeq"
    )) desc, seq desc
    limit ${sql.lit(most)}`.execute(db);
  return rows.map(({ seq }) => seq);
}
