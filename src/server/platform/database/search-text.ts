import { refang } from '#shared/indicators/defang.ts';
import { fold } from '#shared/text.ts';
import type { Db, SearchTable } from './engine.ts';

/** The unit separator, which no one types: a match can't run from one value into the next. */
const BETWEEN_VALUES = '\u001f';

/** Every text and number in the value, nested ones included. Field names are left out. */
export function searchText(value: unknown): string {
  // A text with defanged indicators is there twice, so that either spelling finds it.
  const spellings = valuesIn(value).flatMap((text) => [...new Set([text, refang(text)])]);
  return spellings.map(fold).join(BETWEEN_VALUES);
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

export function valuesIn(value: unknown): string[] {
  if (typeof value === 'string' || typeof value === 'number') return [String(value)];
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(valuesIn) : [];
}
