import type { Db } from '#server/platform/database/engine.ts';
import type { Portal } from '#server/platform/portal.ts';
import { THE_PORTAL } from '#server/platform/reader.ts';
import type { AlertChanges } from '#shared/api/alerts.ts';
import { WATCH_COLLECTIONS } from '#shared/watches/kinds.ts';
import { listUsers } from '../accounts/index.ts';
import { alertCollection, listAlerts } from '../alerts/index.ts';
import { changeWatchlist, checkWatch, storeWatches } from '../watchlist/index.ts';
import { exampleIdentity } from './examples/example.ts';
import { exampleWatchlist } from './examples/watchlist.ts';

/** Comes before the example items, so that their alerts are raised by matching, as real ones are. */
export async function addExampleWatchlist({ db, onWatchesSaved }: Portal, now: Date): Promise<void> {
  const watchlist = exampleWatchlist(now);
  const watches = WATCH_COLLECTIONS.flatMap((collection) =>
    watchlist[collection].map((fields, index) =>
      checkWatch(collection, { ...fields, ...exampleIdentity(collection, index) }),
    ),
  );
  await changeWatchlist(db, (trx) => storeWatches(trx, watches));
  await onWatchesSaved();
}

export async function handleExampleAlerts(db: Db): Promise<void> {
  const [user] = await listUsers(db);
  if (!user) return;

  const changesByTitle: Record<string, AlertChanges> = {
    'River floods': { assignee: user.email, note: 'The plant is dry. The access road closes tonight.' },
    'Substation fault': {
      status: 'confirmed',
      assignee: user.email,
      note: 'The office is on its generator.',
    },
    'Ammonia leak': { status: 'dismissed', note: 'The terminal is upwind, and outside the cordon.' },
    'Transfer fixes a bug': { status: 'dismissed', note: 'Patched last week.' },
  };
  for (const [title, changes] of Object.entries(changesByTitle)) {
    const { items } = await listAlerts(db, THE_PORTAL, { filters: { q: [title] }, limit: 1, offset: 0 });
    for (const { id } of items)
      await alertCollection(db).writes?.update(id, changes, { ...user, ceiling: 'RED' });
  }
}
