import { sql } from 'kysely';
import { type Db, pluck, type Rows } from '#server/platform/db.ts';
import { derivedId } from '#server/platform/ids.ts';
import { inBatches } from '#server/platform/pacing.ts';
import type { Pass } from '#server/platform/passes.ts';
import { THE_PORTAL } from '#server/platform/reader.ts';
import { type FeedCollection, feedKind } from '#shared/feeds/kinds.ts';
import { addTo } from '#shared/lists.ts';
import { readableItems } from '../../feeds/index.ts';
import type { TrackedAlert } from '../follow.ts';
import { alertsOnItems, readableAlerts } from '../readable.ts';
import { ALERTS_LOCK, alertIdsAfter, findTracked, trackedOf } from '../store.ts';
import { cveSubjectId, incidentColumns, isOldEntry, onlyCveOf, subjectIdOf } from './columns.ts';
import { forgetEvents, gatherEvents } from './events.ts';

/* Decides which incident each alert is in. Whoever calls this holds the lock on alerts. */

const AT_ONCE = 250;

/** By the id of an alert or a subject, the id of its incident. */
type Places = Map<string, string>;

/** For alerts that are new or changed, or whose items have moved to another story. */
export async function placeAlerts(trx: Db, ids: string[]): Promise<void> {
  for await (const batch of inBatches(ids, AT_ONCE)) {
    const byShape = new Map<string | undefined, TrackedAlert[]>();
    for (const alert of await findTracked(trx, THE_PORTAL, batch))
      addTo(byShape, feedKind(alert.collection)?.shape, alert);

    for (const [shape, alerts] of byShape) {
      if (shape === 'event') await move(trx, 'subjectId', await gatherEvents(trx, alerts));
      else if (shape === 'victim') await move(trx, 'subjectId', await gatherVictims(trx, alerts));
      else if (shape === 'news') await move(trx, 'id', await gatherStories(trx, alerts));
      else await move(trx, 'id', new Map(alerts.map((alert) => [alert.id, ownIncidentId(alert)])));
    }
  }
}

/** For alerts that have been deleted. */
export async function placeWhatIsLeft(trx: Db, deleted: TrackedAlert[]): Promise<void> {
  const ofShape = (shape: string): TrackedAlert[] =>
    deleted.filter(({ collection }) => feedKind(collection)?.shape === shape);
  const [events, victims] = [ofShape('event'), ofShape('victim')];
  if (events.length > 0) await move(trx, 'subjectId', await forgetEvents(trx, events.map(subjectIdOf)));
  if (victims.length > 0) await move(trx, 'subjectId', await gatherVictims(trx, victims));
}

function ownIncidentId(alert: TrackedAlert): string {
  return isOldEntry(alert)
    ? derivedId(`old entries\n${alert.watchCollection}\n${alert.watchId}`)
    : subjectIdOf(alert);
}

async function move(trx: Db, by: 'id' | 'subjectId', places: Places): Promise<void> {
  const misplaced = new Map<string, string[]>();
  for await (const keys of inBatches([...places.keys()], AT_ONCE)) {
    const alerts = readableAlerts(trx, THE_PORTAL).where(by, 'in', keys);
    for (const row of await alerts.select(['id', 'subjectId', 'incidentId']).execute()) {
      const incidentId = places.get(row[by]);
      if (incidentId && incidentId !== row.incidentId) addTo(misplaced, incidentId, row.id);
    }
  }
  for (const [incidentId, all] of misplaced) {
    for await (const ids of inBatches(all, AT_ONCE))
      await trx.updateTable('alerts').set({ incidentId }).where('id', 'in', ids).execute();
  }
}

/** One group names a company and another its domain. They are one victim if both are surely the same supplier. */
async function gatherVictims(trx: Db, alerts: TrackedAlert[]): Promise<Places> {
  const places: Places = new Map(alerts.map(subjectIdOf).map((id) => [id, id]));
  const sure = await readableAlerts(trx, THE_PORTAL)
    .select(['subjectId', 'watchId'])
    .where('subjectId', 'in', [...places.keys()])
    .where((row) => row.and({ watchCollection: 'suppliers', confidence: 'strong' }))
    .orderBy('watchId', 'desc')
    .execute();
  for (const { subjectId, watchId } of sure) places.set(subjectId, derivedId(`supplier\n${watchId}`));
  return places;
}

interface InStory {
  alert: TrackedAlert;
  /** Null once its item is deleted, and until its item's story is formed. */
  storySeq: number | null;
  itemSeq: number | null;
}

/** A story is named after the first of its items to have an alert, or joins the one flaw of ours that it is about. */
async function gatherStories(trx: Db, alerts: TrackedAlert[]): Promise<Places> {
  const all = readableAlerts(trx, THE_PORTAL);
  const ids = alerts.map(({ id }) => id);
  // Those that they leave behind may be named after them.
  const formerly = all.where('incidentId', 'in', all.select('incidentId').where('id', 'in', ids));
  const found = await inStories(trx, formerly);

  const storySeqs = [...new Set(found.flatMap(({ storySeq }) => storySeq ?? []))];
  for await (const batch of inBatches(storySeqs, AT_ONCE)) {
    const items = trx.selectFrom('story_items').select('itemSeq').where('storySeq', 'in', batch);
    for await (const seqs of inBatches(await pluck(items), AT_ONCE))
      found.push(...(await inStories(trx, alertsOnItems(trx, seqs))));
  }

  const stories = new Map<number, TrackedAlert[]>();
  for (const { alert, storySeq } of found.sort((one, other) => (one.itemSeq ?? 0) - (other.itemSeq ?? 0)))
    if (storySeq !== null) addTo(stories, storySeq, alert);

  const places: Places = new Map();
  for (const story of stories.values()) {
    const cve = story.some(({ watchCollection }) => watchCollection === 'products') && onlyCveOf(story);
    const incidentId = cve ? cveSubjectId(cve) : story[0] && subjectIdOf(story[0]);
    for (const { id } of story) places.set(id, incidentId ?? id);
  }
  // An alert whose item is gone stays with the one that it shares a row with, or else where it is.
  for (const { alert } of found) {
    const incidentId = places.get(alert.id) ?? places.get(alert.partOf ?? '');
    if (incidentId) places.set(alert.id, incidentId);
  }
  return places;
}

async function inStories(trx: Db, alerts: Rows<'alerts'>): Promise<InStory[]> {
  const item = readableItems(trx, THE_PORTAL)
    .innerJoin('story_items', 'story_items.itemSeq', 'feed_items.seq')
    .where('feed_items.collection', '=', sql.ref<FeedCollection>('alerts.collection'))
    .where('feed_items.id', '=', sql.ref<string>('alerts.itemId'));
  const rows = await alerts
    .select([
      'data',
      item.select('story_items.storySeq').as('storySeq'),
      item.select('story_items.itemSeq').as('itemSeq'),
    ])
    .execute();
  return rows.map(({ storySeq, itemSeq, ...row }) => ({ alert: trackedOf(row), storySeq, itemSeq }));
}

/** It writes only columns, so no alert gets a new version or is announced again. */
export const incidentsPass: Pass<string> = {
  name: 'alerts gathered into incidents',
  lock: ALERTS_LOCK,
  keysAfter: alertIdsAfter,
  async rewrite(trx, ids) {
    for (const alert of await findTracked(trx, THE_PORTAL, ids)) {
      const columns = incidentColumns(alert);
      await trx.updateTable('alerts').set(columns).where('id', '=', alert.id).execute();
    }
    await placeAlerts(trx, ids);
  },
};
