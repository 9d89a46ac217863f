import type { Pass } from '#server/platform/passes.ts';
import { THE_PORTAL } from '#server/platform/reader.ts';
import { readableAlerts } from './readable.ts';
import { ALERTS_LOCK, filterText, trackedOf } from './store.ts';

const ALERTS_PER_STEP = 100;

/** It writes only the filter's text, so no alert gets a new version or is announced again. */
export const alertSearchPass: Pass<string> = {
  name: 'search text of alerts in plain signs',
  lock: ALERTS_LOCK,
  async step(trx, after) {
    const rows = await readableAlerts(trx, THE_PORTAL)
      .select(['id', 'text', 'data'])
      .where('id', '>', after ?? '')
      .orderBy('id')
      .limit(ALERTS_PER_STEP)
      .execute();
    for (const row of rows) {
      const text = filterText(trackedOf(row));
      if (text !== row.text) await trx.updateTable('alerts').set({ text }).where('id', '=', row.id).execute();
    }
    return rows.at(-1)?.id;
  },
};
