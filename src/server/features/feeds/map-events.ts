import type { Db } from '#server/platform/database/engine.ts';
import type { MapEvent } from '#shared/api/feeds.ts';
import { itemsMatching, newestFirst } from './list.ts';

export async function listMapEvents(db: Db): Promise<MapEvent[]> {
  const rows = await newestFirst(itemsMatching(db, 'scraped_events', {}))
    .select([
      'id',
      'title',
      'category',
      'latitude',
      'longitude',
      'date',
      'level',
      'ended',
      'unverified',
      'arrivedAt',
    ])
    .where('latitude', 'is not', null)
    .where('longitude', 'is not', null)
    .$narrowType<Pick<MapEvent, 'category' | 'latitude' | 'longitude' | 'level'>>()
    .execute();
  return rows.map((row) => ({ ...row, ended: row.ended === 1, unverified: row.unverified === 1 }));
}
