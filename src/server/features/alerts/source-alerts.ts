import type { Db } from '#server/platform/database/engine.ts';
import { exclusively } from '#server/platform/database/engine-of.ts';
import { healthOf, listSources, type Source } from '../collector/index.ts';
import type { Finding, Loss } from './follow.ts';
import { alertIdOf, type Matches, reconcile } from './reconcile.ts';
import { ALERTS_LOCK, alertsOfItems } from './store.ts';

/** One or two failures are usually a blip, so until then the alert is only listed. */
const FAILURES_TO_NOTIFY = 3;

/** Keeps one alert for each source that is failing or stale. */
export function alertOnTroubledSources(db: Db): Promise<void> {
  return exclusively(db, ALERTS_LOCK, async (trx) => {
    const stored = await alertsOfItems(trx, 'sources');
    const matches: Matches = new Map(stored.map(({ id }) => [id, 'source deleted']));
    for (const source of await listSources(trx)) {
      const pair = {
        watchId: source.id,
        watchCollection: 'sources',
        collection: 'sources',
        itemId: source.id,
      } as const;
      const id = alertIdOf(pair);
      const trouble = troubleOf(source);
      if (typeof trouble !== 'string') matches.set(id, { id, ...pair, ...trouble });
      else if (matches.has(id)) matches.set(id, trouble);
    }
    await reconcile(trx, matches);
  });
}

type Trouble = Omit<Finding, 'id' | 'watchId' | 'watchCollection' | 'collection' | 'itemId'>;

function troubleOf(source: Source): Trouble | Loss['cause'] {
  const { state, problem } = healthOf(source);
  if (!problem) return state === 'paused' ? 'source paused' : 'source recovered';
  const isBlip = state === 'failing' && source.failures < FAILURES_TO_NOTIFY;
  return {
    watchSeq: null,
    watchName: source.name,
    title: `${source.name} is ${state}`,
    source: source.name,
    link: null,
    date: source.lastSuccessAt,
    reason: problem,
    confidence: 'strong',
    level: isBlip ? 'minor' : 'moderate',
    condition: isBlip ? 'minor' : null,
    isHistory: false,
  };
}
