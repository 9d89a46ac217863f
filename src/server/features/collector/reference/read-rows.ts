import { setImmediate } from 'node:timers/promises';
import type { ReferenceEntries, SetName, SetOf } from '#server/sources/reference-set.ts';
import { UnreadableReply } from '#server/sources/source-kind.ts';

/** About 10 ms of work. */
const ROWS_PER_TURN = 3000;
const WARNINGS_KEPT = 20;

export interface Reading {
  read: number;
  skipped: number;
  warnings: string[];
}

/** Hands over a set's usable entries in turns. Throws if the set is not fit to replace the stored one. */
export async function readRows<Name extends SetName>(
  set: SetOf<Name>,
  take: (entries: [key: string, entry: ReferenceEntries[Name]][]) => void,
): Promise<Reading> {
  const reading: Reading = { read: 0, skipped: 0, warnings: [] };
  let entries: [string, ReferenceEntries[Name]][] = [];
  for (const row of set.rows) {
    reading.read++;
    if ('key' in row) {
      entries.push([row.key, row.entry]);
    } else {
      reading.skipped++;
      if (reading.skipped <= WARNINGS_KEPT) reading.warnings.push(`Item ${reading.read}: ${row.problem}`);
    }
    if (reading.read % ROWS_PER_TURN === 0) {
      take(entries);
      entries = [];
      await setImmediate();
    }
  }
  take(entries);

  if (reading.read === 0) throw new UnreadableReply('The reply lists no entries.');
  if (reading.skipped > reading.read / 2) {
    throw new UnreadableReply(`Most of the reply's entries can't be read. ${reading.warnings[0]}`);
  }
  return reading;
}
