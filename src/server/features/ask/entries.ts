import type { SelectQueryBuilder } from 'kysely';
import { OFF_THREAD } from '#server/platform/database/driver.ts';
import { countRows, type Db, engineOf, fromJson, type Tables } from '#server/platform/db.ts';
import type { Reader } from '#server/platform/reader.ts';
import type { IndexedCollection } from '#shared/entities.ts';
import { type Entries, type Part, readableEntries } from '../knowledge/index.ts';

/* How Ask reads the index. */

export type Head = { collection: IndexedCollection; id: string; title: string; date: string };

/** An entry, with the part of its text that was read. */
export interface Candidate extends Head {
  parts: Part[];
  /** All that those passages are filed under. */
  words: Set<string>;
}

type Passages = SelectQueryBuilder<
  Tables & { found: Omit<Tables['passages'], 'parts'> },
  'entries' | 'found',
  object
>;

/** The passages that hold a word of every group. */
export function readablePassages(db: Db, reader: Reader, groups: string[][], isLastFirst = false): Passages {
  const found = engineOf(db).passagesHolding(groups, isLastFirst).as('found');
  // SQLite keeps the order of a cross join, and would otherwise ask the index again for each entry.
  return db
    .selectFrom(found)
    .crossJoin(readableEntries(db, reader).selectAll().as('entries'))
    .whereRef('entries.seq', '=', 'found.entrySeq');
}

/** How many of the entries have a passage that holds a word of every group. */
export function countHolding(db: Db, entries: Entries, groups: string[][]): Promise<number> {
  const holding = db.selectFrom(engineOf(db).passagesHolding(groups).as('found')).select('entrySeq');
  return countRows(entries.where('entries.seq', 'in', holding).withPlugin(OFF_THREAD));
}

/** The newest of the entries, each with its first passage. */
export async function newestOf(db: Db, entries: Entries, limit: number): Promise<Candidate[]> {
  const newest = entries.selectAll().orderBy('date', 'desc').orderBy('entries.seq', 'desc').limit(limit);
  const rows = await db
    .selectFrom(newest.as('newest'))
    .innerJoin('passages', (join) =>
      join.on('passages.seq', '=', ({ selectFrom }) =>
        selectFrom('passages as own')
          .select(({ fn }) => fn.min('own.seq').as('first'))
          .whereRef('own.entrySeq', '=', 'newest.seq'),
      ),
    )
    .select(['collection', 'id', 'title', 'date', 'parts', 'words'])
    .orderBy('newest.seq', 'desc')
    .execute();
  return rows.map((row) => ({
    ...row,
    parts: fromJson<Part[]>(row.parts),
    words: new Set(row.words.split(' ')),
  }));
}
