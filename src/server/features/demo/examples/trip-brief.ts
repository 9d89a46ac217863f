import type { Portal } from '#server/platform/portal.ts';
import { THE_PORTAL } from '#server/platform/reader.ts';
import { ARTICLE_KINDS } from '#shared/articles/kinds.ts';
import { upsertArticles } from '../../articles/index.ts';
import { issueBrief } from '../../briefs/index.ts';
import { changeWatchlist, checkWatch, storeWatches } from '../../watchlist/index.ts';
import { DEMO_ACCOUNTS } from '../accounts.ts';
import { exampleIdentity, hoursBefore } from './example.ts';

/** A trip to a country at level 3, with its alert, our assessment and an issued brief. It comes after the advice. */
export async function addExampleTripBrief(portal: Portal, now: Date): Promise<void> {
  const { db } = portal;
  const email = DEMO_ACCOUNTS.user;
  const day = (ahead: number): string => hoursBefore(now, -24 * ahead).slice(0, 10);

  await upsertArticles({ ...portal, kind: ARTICLE_KINDS.geoArticles, email, reader: THE_PORTAL }, [
    {
      ...exampleIdentity('trip-assessment', 0),
      title: 'Colombia: visits to our suppliers (example)',
      subSection: 'country-threat-assessment',
      countries: ['CO'],
      author: email,
      draft: false,
      createdAt: hoursBefore(now, 24 * 20),
      executiveSummary:
        'This assessment is invented, and is no advice about the real country. Short visits to the two supplier plants are manageable. The main risk is on the road between them, where a strike has twice stranded our drivers overnight.',
      threatAssessment: 'Moderate at the plants and hotels, and high on the road after dark.',
      conclusion:
        "Essential visits may go ahead with a director's approval. **Fly between the cities**, and use the supplier's driver.",
    },
  ]);

  const trip = checkWatch('trips', {
    ...exampleIdentity('approved-trip', 0),
    traveller: 'Quality engineer',
    contact: 'quality@example.com\n+44 7700 900461',
    legs: [
      { place: 'Bogotá', latitude: 4.71, longitude: -74.07, from: day(9), to: day(11) },
      { place: 'Medellín', latitude: 6.25, longitude: -75.56, from: day(11), to: day(13) },
    ],
  });
  await changeWatchlist(db, (trx) => storeWatches(trx, [trip]));
  await portal.onWatchesSaved();

  await issueBrief(
    db,
    { ceiling: 'RED', role: 'user', email },
    {
      id: exampleIdentity('trip-brief', 0).id,
      tripId: trip.watch.id,
      approvedBy: 'Director of operations (example)',
      conditions: [
        'Fly between the two cities. No road travel after dark.',
        'Check in with the duty manager by 19:00 local time each day.',
        'The approval lapses if any government raises its advice to level 4.',
      ].join('\n'),
    },
  );
}
