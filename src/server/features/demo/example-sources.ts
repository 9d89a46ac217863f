import type { Db } from '#server/platform/database/engine.ts';
import { MINUTE, timestamp } from '#server/platform/time.ts';
import type { NewSourceRequest } from '#shared/api/sources.ts';
import { addSource, updateSource } from '../collector/index.ts';

/** Formats only: a publisher's own kind would credit that publisher with invented items. */
const SOURCES: Omit<NewSourceRequest, 'url'>[] = [
  { name: 'Example Hazard Watch', kind: 'georss' },
  { name: 'Example Security Daily', kind: 'rss', collection: 'cyber_news' },
  { name: 'Example Wire', kind: 'rss', collection: 'geo_news' },
  { name: 'Example Travel Desk', kind: 'rss', collection: 'travel_advice' },
];

/** They have no address, so nothing is ever requested. */
export async function addExampleSources(db: Db): Promise<void> {
  for (const [index, source] of SOURCES.entries()) {
    const { id } = await addSource(db, { ...source, url: null });
    await updateSource(db, id, { lastOutcome: 'ok', lastSuccessAt: timestamp(-(4 + 3 * index) * MINUTE) });
  }
}
