import { exclusively } from '#server/platform/database/engine-of.ts';
import { defineSetting } from '#server/platform/database/settings.ts';
import type { Platform } from '#server/platform/platform.ts';
import { timestamp } from '#server/platform/time.ts';
import { DEFAULT_SOURCES } from '#server/sources/default-sources.ts';
import { SOURCES_LOCK } from './edit-sources.ts';
import { insertSource, type NewSource } from './source-store.ts';

const defaultsCreated = defineSetting('default-sources-created', false);

/** Happens once, at the first start that is not offline, so a source that an admin removed stays removed. */
export async function createDefaultSources(
  { db, config }: Platform,
  defaults: readonly NewSource[] = DEFAULT_SOURCES,
): Promise<void> {
  if (config.hostRules.offline) return;
  await exclusively(db, SOURCES_LOCK, async (trx) => {
    if (await defaultsCreated.read(trx)) return;
    for (const source of defaults) await insertSource(trx, source, timestamp());
    await defaultsCreated.write(trx, true);
  });
}
