import { expect } from 'vitest';
import type { Position } from '#shared/distance.ts';
import type { Fields } from '#shared/fields.ts';
import { DAY, timestamp } from '../platform/time.ts';
import { type DeliveringPortal, withDelivery } from './delivery.ts';

export const OSAKA: Position = { latitude: 34.69, longitude: 135.5 };
export const LIMA: Position = { latitude: -12.05, longitude: -77.04 };

interface PortalWithPlant extends DeliveringPortal {
  /** Stores a severe earthquake beside the plant, unless `fields` say otherwise. */
  quake(fields?: Fields): Promise<void>;
  /** Each leg lasts two days, and begins that many days from now. */
  addTrip(...legs: [Position, place: string, inDays: number][]): Promise<void>;
  /** Of the mails that came since it was last asked. */
  recipients(): string[];
}

/** A portal that delivers, with a site in Osaka whose id is `plant`. */
export async function withPlant(): Promise<PortalWithPlant> {
  const portal = await withDelivery();
  async function add(collection: string, fields: Fields): Promise<void> {
    expect((await portal.admin.post(`/api/collections/${collection}`, fields)).status).toBe(201);
  }
  const day = (days: number): string => timestamp(days * DAY).slice(0, 10);
  await add('sites', { id: 'plant', name: 'Harbour plant', people: '380 staff, +44 7700 900123', ...OSAKA });
  return {
    ...portal,
    quake: (fields) =>
      add('scraped_events', {
        id: 'main',
        title: 'Quake in Osaka',
        category: 'Geological',
        level: 'severe',
        magnitude: 6.7,
        event_date: timestamp(),
        source: 'Example Seismic',
        ...OSAKA,
        ...fields,
      }),
    addTrip: (...legs) =>
      add('trips', {
        traveller: 'Kim Traveller',
        legs: legs.map(([position, place, inDays]) => ({
          ...position,
          place,
          from: day(inDays),
          to: day(inDays + 1),
        })),
      }),
    recipients: () =>
      portal.mailbox.mails
        .splice(0)
        .flatMap(({ recipients }) => recipients)
        .sort(),
  };
}
