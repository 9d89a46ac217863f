import { isDeepStrictEqual } from 'node:util';
import { type Db, engineOf, exclusively } from '#server/platform/db.ts';
import { derivedId } from '#server/platform/ids.ts';
import { inBatches } from '#server/platform/pacing.ts';
import { THE_PORTAL } from '#server/platform/reader.ts';
import { timestamp } from '#server/platform/time.ts';
import { feedKind } from '#shared/feeds/kinds.ts';
import type { WatchCollection } from '#shared/watches/kinds.ts';
import { healthOf, listSources, type Source } from '../collector/index.ts';
import { correctionTime, type Finding, findingOf, follow, type Loss } from './follow.ts';
import { placeAlerts, placeWhatIsLeft } from './incidents/place.ts';
import {
  ALERTS_LOCK,
  alertIdsOfWatch,
  alertsOfItems,
  deleteAlerts,
  findHeld,
  findTracked,
  type Revision,
  storeAlerts,
} from './store.ts';
import { regroup } from './stories.ts';
import { noteReturn, noteWithdrawal, sentAmong } from './telling.ts';

const ALERTS_AT_ONCE = 250;

/** By alert id: its match, or why it has none. */
export type Matches = Map<string, Finding | Loss['cause']>;

/** The id follows from the watch and the item, so a pair never has two alerts. */
export function alertIdOf(
  pair: Pick<Finding, 'watchCollection' | 'watchId' | 'collection' | 'itemId'>,
): string {
  return derivedId([pair.watchCollection, pair.watchId, pair.collection, pair.itemId].join('\n'));
}

/** Stores what `follow` makes of each alert. */
export async function reconcile(trx: Db, matches: Matches): Promise<void> {
  const inStories: string[] = [];
  const kept: string[] = [];
  for await (const batch of inBatches([...matches], ALERTS_AT_ONCE)) {
    await engineOf(trx).lock(trx, ALERTS_LOCK);
    const ids = batch.map(([id]) => id);
    const stored = new Map((await findTracked(trx, THE_PORTAL, ids)).map((alert) => [alert.id, alert]));
    const sent = await sentAmong(trx, [...stored.keys()]);
    const now = timestamp();

    const revisions: Revision[] = [];
    const removed: string[] = [];
    for (const [id, match] of batch) {
      const before = stored.get(id);
      const facts = typeof match === 'string' ? { cause: match, wasSent: sent.has(id) } : match;
      const { alert, notifies } = follow(before, facts, now);
      if (!alert) removed.push(id);
      else if (isDeepStrictEqual(alert, before)) continue;
      else revisions.push({ before, alert, notifies });
      if (feedKind((alert ?? before)?.collection ?? '')?.shape === 'news')
        inStories.push(id, before?.partOf ?? id);
    }
    await storeAlerts(trx, revisions);
    await noteForAddressees(trx, revisions, now);
    await deleteAlerts(trx, removed);
    await placeWhatIsLeft(
      trx,
      removed.flatMap((id) => stored.get(id) ?? []),
    );
    // An event may move without any change to its alert.
    kept.push(...ids.filter((id) => feedKind(stored.get(id)?.collection ?? '')?.shape === 'event'));
    kept.push(...revisions.map(({ alert }) => alert.id));
  }
  await regroup(trx, inStories);
  await placeAlerts(trx, [...new Set(kept)]);
}

async function noteForAddressees(trx: Db, revisions: Revision[], now: string): Promise<void> {
  const idsOf = (some: Revision[]): string[] => some.map(({ alert }) => alert.id);
  const withdrawn = revisions.filter(({ before, alert }) => alert.withdrawal && !before?.withdrawal);
  const returned = revisions.filter(({ before, alert }) => before?.withdrawal && !alert.withdrawal);
  for (const time of new Set(withdrawn.map(({ alert }) => correctionTime(alert, now)))) {
    const due = withdrawn.filter(({ alert }) => correctionTime(alert, now) === time);
    await noteWithdrawal(trx, idsOf(due), time);
  }
  await noteReturn(trx, idsOf(returned));
}

export async function withdrawAlertsOfWatch(trx: Db, collection: WatchCollection, id: string): Promise<void> {
  const ids = await alertIdsOfWatch(trx, collection, id);
  await reconcile(trx, new Map(ids.map((alertId) => [alertId, 'watch deleted'])));
}

/** An alert that came back too soon is raised once its wait is over, though its item may never change again. */
export function raiseHeldAlerts(db: Db): Promise<void> {
  return exclusively(db, ALERTS_LOCK, async (trx) => {
    const findings = (await findHeld(trx)).map(findingOf);
    await reconcile(trx, new Map(findings.map((finding) => [finding.id, finding])));
  });
}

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
