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
  return rows.map(({ ended, unverified, arrivedAt, ...event }) => ({
    ...event,
    ended: ended === 1 || undefined,
    unverified: unverified === 1 || undefined,
    arrivedAt: event.date ? undefined : arrivedAt,
  }));
}
