import type { AdminSettings } from '#shared/api/settings.ts';
import type { Db } from './engine.ts';
import { exclusively } from './engine-of.ts';
import { defineSetting } from './settings.ts';

const DEFAULTS: AdminSettings = { trashDays: 0, cveLookup: false };

/** Only what an admin has set is stored, so a setting that a later release adds has its default. */
const chosen = defineSetting<Partial<AdminSettings>>('admin-settings', {});

export async function readAdminSettings(db: Db): Promise<AdminSettings> {
  return { ...DEFAULTS, ...(await chosen.read(db)) };
}

export function changeAdminSettings(db: Db, changes: Partial<AdminSettings>): Promise<AdminSettings> {
  return exclusively(db, 'settings', async (trx) => {
    await chosen.write(trx, { ...(await chosen.read(trx)), ...changes });
    return readAdminSettings(trx);
  });
}
