import type { WatchInput } from '#shared/api/watches.ts';
import type { WatchCollection } from '#shared/watches/kinds.ts';
import { hoursBefore } from './example.ts';

/** An invented company's watches, placed so that some of the example items match them. */
export function exampleWatchlist(now: Date): { [Name in WatchCollection]?: WatchInput<Name>[] } {
  const stay = (first: number, last: number): { from: string; to: string } => ({
    from: hoursBefore(now, -24 * first).slice(0, 10),
    to: hoursBefore(now, -24 * last).slice(0, 10),
  });

  return {
    sites: [
      {
        name: 'Ayutthaya plant',
        latitude: 14.23,
        longitude: 100.7,
        radiusKm: 50,
        people: '420 staff; duty manager',
      },
      {
        name: 'Le Havre warehouse',
        latitude: 49.48,
        longitude: 0.24,
        radiusKm: 30,
        people: '35 staff; shift lead',
      },
      { name: 'Johannesburg office', latitude: -26.11, longitude: 28.06, radiusKm: 40, people: '60 staff' },
      { name: 'Houston terminal', latitude: 29.62, longitude: -95.02, radiusKm: 50 },
      { name: 'Hamburg head office', latitude: 53.57, longitude: 10.03, radiusKm: 25, people: '310 staff' },
      { name: 'Dublin support centre', latitude: 53.34, longitude: -6.26, radiusKm: 25 },
      { name: 'Singapore data centre', latitude: 1.34, longitude: 103.71, radiusKm: 50 },
    ],
    trips: [
      {
        traveller: 'Audit team lead',
        contact: 'audit-lead@example.com',
        legs: [
          { place: 'Tokyo', latitude: 35.68, longitude: 139.69, ...stay(2, 4) },
          { place: 'Sendai', latitude: 38.27, longitude: 140.87, radiusKm: 150, ...stay(4, 7) },
        ],
      },
      {
        traveller: 'Procurement manager',
        contact: 'procurement@example.com',
        legs: [{ place: 'Arequipa', latitude: -16.33, longitude: -71.57, ...stay(-1, 4) }],
      },
    ],
    suppliers: [
      { name: 'Alderquay Freight (example)', tier: 1, owner: 'logistics@example.com' },
      {
        name: 'Harrowmede Legal Services (example)',
        otherNames: ['Harrowmede Legal'],
        tier: 2,
        owner: 'legal@example.com',
      },
      { name: 'Wexcombe Payroll (example)', tier: 1, owner: 'payroll@example.com' },
      { name: 'Ondrell Packaging (example)', tier: 3 },
    ],
    products: [
      { vendor: 'Corvane', name: 'Gateway VPN', owner: 'network@example.com' },
      { vendor: 'Ledgerwick', name: 'Transfer', owner: 'finance-it@example.com' },
    ],
    countries: [{ country: 'KE' }, { country: 'PL' }],
    keywords: [{ keyword: 'Kessary Strait' }, { keyword: 'battery minerals' }],
  };
}
