import { sql } from 'kysely';
import type { Db } from '#server/platform/db.ts';
import type { Reader } from '#server/platform/reader.ts';
import type { MapEvent } from '#shared/api/feeds.ts';
import { EVENTS } from '#shared/feeds/kinds.ts';
import { feedItems, type Items, inPages } from './readable.ts';

export async function listMapEvents(db: Db, reader: Reader): Promise<MapEvent[]> {
  const all = feedItems(db, reader, EVENTS);
  const listed = await lastListings(all);
  const events: MapEvent[] = [];
  for await (const page of await inPages(db, reader, all)) events.push(...(await markersOf(page, listed)));
  return events;
}

async function markersOf(events: Items, listed: Map<number, string | null>): Promise<MapEvent[]> {
  const rows = await events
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
      'seq',
      'lasting',
      'activeUntil',
      'orphanedAt',
    ])
    .where('latitude', 'is not', null)
    .where('longitude', 'is not', null)
    .$narrowType<Pick<MapEvent, 'category' | 'latitude' | 'longitude' | 'level'>>()
    .execute();

  return rows.map(({ ended, unverified, arrivedAt, seq, lasting, activeUntil, orphanedAt, ...event }) => {
    // Sources drop some events without ever ending them.
    const droppedAt = lasting ? (listed.has(seq) ? listed.get(seq) : orphanedAt) : null;
    return {
      ...event,
      ended: ended === 1 || undefined,
      unverified: unverified === 1 || undefined,
      ongoing: (lasting === 1 && !droppedAt) || undefined,
      activeUntil: droppedAt ?? activeUntil ?? undefined,
      arrivedAt: event.date ? undefined : arrivedAt,
    };
  });
}

/** For each lasting event that was collected: when it was last listed, or null if a source's latest reply has it. */
async function lastListings(events: Items): Promise<Map<number, string | null>> {
  const isCurrent = sql<number>`case when "listedAt" < "lastSuccessAt" then 0 else 1 end`;
  const rows = await events
    .innerJoin('listings', 'itemSeq', 'seq')
    .innerJoin('sources', 'sources.id', 'sourceId')
    .select(({ fn }) => ['seq', fn.max('listedAt').as('listedAt'), fn.max(isCurrent).as('isCurrent')])
    .where('lasting', '=', 1)
    .groupBy('seq')
    .execute();
  return new Map(rows.map(({ seq, listedAt, isCurrent }) => [seq, isCurrent ? null : listedAt]));
}
