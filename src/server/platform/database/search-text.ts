import { refang } from '#shared/indicators/defang.ts';
import { fold } from '#shared/text.ts';
import type { Db, SearchTable } from './engine.ts';

/** The unit separator, which no one types: a match can't run from one value into the next. */
const BETWEEN_VALUES = '\u001f';

/** Every text and number in the value, nested ones included. Field names are left out. */
export function searchText(value: unknown): string {
  // A text with defanged indicators is there twice, so that either spelling finds it.
  return valuesIn(value)
    .flatMap((text) => [...new Set([fold(text), fold(refang(text))])])
    .join(BETWEEN_VALUES);
}

export async function storeSearchText(
  trx: Db,
  table: SearchTable,
  rows: { seq: number; text: string }[],
): Promise<void> {
  if (rows.length === 0) return;
  await trx
    .insertInto(table)
    .values(rows)
    .onConflict((conflict) =>
      conflict.column('seq').doUpdateSet((row) => ({ text: row.ref('excluded.text') })),
    )
    .execute();
}

/** Wiping an old text from SQLite's index takes far longer than all the rest of a save. Answers whether any differed. */
export async function storeChangedSearchText(
  trx: Db,
  table: SearchTable,
  rows: { seq: number; text: string }[],
): Promise<boolean> {
  if (rows.length === 0) return false;
  const seqs = rows.map(({ seq }) => seq);
  const before = await trx.selectFrom(table).selectAll().where('seq', 'in', seqs).execute();
  const stored = new Map(before.map(({ seq, text }) => [seq, text]));
  const changed = rows.flatMap(({ seq, text }) => (stored.get(seq) === text ? [] : [{ seq, text }]));
  await storeSearchText(trx, table, changed);
  return changed.length > 0;
}

export function valuesIn(value: unknown): string[] {
  if (typeof value === 'string' || typeof value === 'number') return [String(value)];
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(valuesIn) : [];
}
