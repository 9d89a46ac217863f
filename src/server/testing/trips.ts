import { DAY, timestamp } from '#server/platform/time.ts';
import type { WatchInput } from '#shared/api/watches.ts';
import { startPortal, type TestPortal } from './portal.ts';
import { addSource, rssOf } from './sources.ts';
import { startUpstream } from './upstream.ts';

const PLACES = {
  Lagos: { latitude: 6.52, longitude: 3.38 },
  Bamako: { latitude: 12.64, longitude: -8 },
  Rome: { latitude: 41.9, longitude: 12.5 },
};

/** A leg of three days, which begins that many days from today. */
export function stayIn(place: keyof typeof PLACES, ahead = 30): WatchInput<'trips'>['legs'][number] {
  const day = (offset: number): string => timestamp(offset * DAY).slice(0, 10);
  return { place, ...PLACES[place], from: day(ahead), to: day(ahead + 2) };
}

interface PortalWithAdvice extends TestPortal {
  /** Collects invented US advice that gives these countries these levels. */
  advise(levels: Record<string, number>): Promise<void>;
  sourceId: string;
}

export async function withAdvice(): Promise<PortalWithAdvice> {
  const [portal, upstream] = [await startPortal(), await startUpstream()];
  const source = await addSource(portal.admin, 'us-state', `${upstream.url}/advice`);
  async function advise(levels: Record<string, number>): Promise<void> {
    const items = Object.entries(levels).map(([country, level]) => ({
      title: `${country} - Level ${level}`,
      description: `Reconsider travel to ${country} due to invented floods.`,
    }));
    upstream.serve('/advice', rssOf(...items));
    const { error } = await source.run();
    if (error) throw new Error(error);
  }
  return { ...portal, advise, sourceId: source.id };
}
