import type { Db } from '#server/platform/database/engine.ts';
import { exclusively } from '#server/platform/database/engine-of.ts';
import { healthOf, listSources, type Source } from '../collector/index.ts';
import { type Finding, raiseAlerts } from './raise.ts';
import { ALERTS_LOCK, deleteSourceAlertsExcept } from './store.ts';

/** One or two failures are usually a blip, so until then the alert is only listed. */
const FAILURES_TO_NOTIFY = 3;

/** Keeps one alert for each source that is failing or stale. It goes when the source recovers. */
export async function alertOnTroubledSources(db: Db): Promise<void> {
  const findings = (await listSources(db)).flatMap(findingOf);
  await exclusively(db, ALERTS_LOCK, async (trx) => {
    await raiseAlerts(trx, findings);
    await deleteSourceAlertsExcept(
      trx,
      findings.map(({ watchId }) => watchId),
    );
  });
}

function findingOf(source: Source): Finding[] {
  const { state, problem } = healthOf(source);
  if (!problem) return [];
  const isBlip = state === 'failing' && source.failures < FAILURES_TO_NOTIFY;
  return [
    {
      watchId: source.id,
      watchCollection: 'sources',
      watchName: source.name,
      collection: 'sources',
      itemId: source.id,
      title: `${source.name} is ${state}`,
      source: source.name,
      link: null,
      date: source.lastSuccessAt,
      reason: problem,
      confidence: 'strong',
      level: isBlip ? 'minor' : 'moderate',
      quiet: isBlip ? 'minor' : null,
    },
  ];
}
