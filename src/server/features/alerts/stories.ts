import { isDeepStrictEqual } from 'node:util';
import { sql } from 'kysely';
import { type Db, engineOf, pluck, type Rows } from '#server/platform/db.ts';
import { inBatches, inSlices } from '#server/platform/pacing.ts';
import { type Reader, THE_PORTAL } from '#server/platform/reader.ts';
import { timestamp } from '#server/platform/time.ts';
import { type FeedCollection, feedKind } from '#shared/feeds/kinds.ts';
import { addTo } from '#shared/lists.ts';
import { readableItems } from '../feeds/index.ts';
import type { TrackedAlert } from './follow.ts';
import { gather, type Member } from './gather.ts';
import { placeAlerts } from './incidents/place.ts';
import { alertsOnItems, readableAlerts } from './readable.ts';
import { ALERTS_LOCK, findTracked, type Revision, storeAlerts, trackedOf } from './store.ts';
import { noteReturn, shareAddressees } from './telling.ts';

/* Finds the alerts that one watch has on one story, and stores what `gather` makes of them. */

const AT_ONCE = 250;

/** For items that have moved to another story. */
export async function regroupAlerts(trx: Db, itemSeqs: number[]): Promise<void> {
  const ids: string[] = [];
  for await (const seqs of inBatches(itemSeqs, AT_ONCE))
    ids.push(...(await pluck(alertsOnItems(trx, seqs).select('id'))));
  await regroup(trx, ids);
  await placeAlerts(trx, ids);
}

/** For alerts that are new, changed or gone. */
export async function regroup(trx: Db, ids: string[]): Promise<void> {
  if (ids.length === 0) return;
  await engineOf(trx).lock(trx, ALERTS_LOCK);
  const found = await withCompanions(trx, ids);
  const now = timestamp();
  const revisions: Revision[] = [];
  const silenced: string[] = [];
  for await (const story of inSlices(storiesAmong([...found.values()]))) {
    const gathered = gather(story, now);
    const changed = gathered.filter(({ alert, isWaiting }) => {
      const before = found.get(alert.id);
      return isWaiting !== before?.isWaiting || !isDeepStrictEqual(alert, before.alert);
    });
    for (const { alert, isWaiting } of changed) {
      const before = found.get(alert.id);
      revisions.push({ before: before?.alert, alert, notifies: isWaiting && !before?.isWaiting });
      if (before?.isWaiting && !isWaiting) silenced.push(alert.id);
    }
    await keepAddressees(trx, story, gathered);
  }
  for await (const batch of inBatches(revisions, AT_ONCE)) await storeAlerts(trx, batch);
  for await (const batch of inBatches(silenced, AT_ONCE))
    await trx.updateTable('alerts').set({ unannouncedAt: null }).where('id', 'in', batch).execute();
}

/** Whoever was told of a story gets a correction when its last alert is withdrawn, and not before. */
async function keepAddressees(trx: Db, before: Member[], [lead, ...others]: Member[]): Promise<void> {
  if (!lead || others.length === 0) return;
  const { id } = lead.alert;
  const formerLeads = before.filter(
    ({ alert }) => alert.id !== id && !alert.partOf && alert.memory.raisedLevel,
  );
  for (const { alert } of formerLeads) await shareAddressees(trx, alert.id, id);
  if (lead.alert.withdrawal) return;
  const withdrawn = others.filter(({ alert }) => alert.withdrawal).map(({ alert }) => alert.id);
  if (withdrawn.length > 0) await noteReturn(trx, [id, ...withdrawn]);
}

interface Placed extends Member {
  /** Null once its item is deleted, and until its item's story is formed. */
  storySeq: number | null;
}

/** By id: the alerts, those that share their rows in the inbox, and those that should, until no more are found. */
async function withCompanions(trx: Db, ids: string[]): Promise<Map<string, Placed>> {
  const found = new Map<string, Placed>();
  const sought = new Set(ids);
  for (let next = [...sought]; next.length > 0; ) {
    const fresh: Placed[] = [];
    for await (const batch of inBatches(next, AT_ONCE)) {
      const alerts = readableAlerts(trx, THE_PORTAL).where((row) =>
        row('id', 'in', batch).or('partOf', 'in', batch),
      );
      fresh.push(...(await placed(trx, alerts)).filter(({ alert }) => !found.has(alert.id)));
    }
    for (const each of fresh) found.set(each.alert.id, each);
    const related = [
      ...fresh.flatMap(({ alert }) => alert.partOf ?? []),
      ...(await idsInStoriesOf(trx, fresh)),
    ];
    next = [...new Set(related)].filter((id) => !sought.has(id));
    for (const id of next) sought.add(id);
  }
  return found;
}

async function placed(trx: Db, alerts: Rows<'alerts'>): Promise<Placed[]> {
  const rows = await alerts
    .select([
      'data',
      'unannouncedAt',
      readableItems(trx, THE_PORTAL)
        .innerJoin('story_items', 'story_items.itemSeq', 'feed_items.seq')
        .select('story_items.storySeq')
        .where('feed_items.collection', '=', sql.ref<FeedCollection>('alerts.collection'))
        .where('feed_items.id', '=', sql.ref<string>('alerts.itemId'))
        .as('storySeq'),
    ])
    .execute();
  return rows.map((row) => ({
    alert: trackedOf(row),
    isWaiting: row.unannouncedAt !== null,
    storySeq: row.storySeq,
  }));
}

/** Of the alerts that the same watches have on the same stories. */
async function idsInStoriesOf(trx: Db, alerts: Placed[]): Promise<string[]> {
  const watchIds = new Set(alerts.map(({ alert }) => alert.watchId));
  const storySeqs = new Set(alerts.flatMap(({ storySeq }) => storySeq ?? []));
  const ids: string[] = [];
  for await (const batch of inBatches([...storySeqs], AT_ONCE)) {
    const itemSeqs = await pluck(
      trx.selectFrom('story_items').select('itemSeq').where('storySeq', 'in', batch),
    );
    for await (const seqs of inBatches(itemSeqs, AT_ONCE)) {
      const rows = await alertsOnItems(trx, seqs).select(['id', 'watchId']).execute();
      ids.push(...rows.filter(({ watchId }) => watchIds.has(watchId)).map(({ id }) => id));
    }
  }
  return ids;
}

/** An alert whose item is gone stays with those that it was with. */
function storiesAmong(alerts: Placed[]): Member[][] {
  const rowOf = ({ alert }: Placed): string => alert.partOf ?? alert.id;
  const keyOf = ({ alert, storySeq }: Placed): string =>
    `${storySeq} ${alert.watchCollection} ${alert.watchId}`;
  const keysOfRows = new Map<string, string>();
  for (const each of alerts) {
    if (each.storySeq !== null && (!each.alert.partOf || !keysOfRows.has(rowOf(each))))
      keysOfRows.set(rowOf(each), keyOf(each));
  }
  const stories = new Map<string, Member[]>();
  for (const each of alerts) {
    const key = each.storySeq === null ? (keysOfRows.get(rowOf(each)) ?? rowOf(each)) : keyOf(each);
    addTo(stories, key, each);
  }
  const isAlone = ([only, ...others]: Member[]): boolean =>
    others.length === 0 && !only?.alert.partOf && !only?.alert.reports && !only?.alert.memory.ownDecision;
  return [...stories.values()].filter((story) => !isAlone(story));
}

/** The other alerts that share this one's row in the inbox. */
export async function companionsOf(
  db: Db,
  { id, partOf = id, collection }: TrackedAlert,
): Promise<TrackedAlert[]> {
  if (feedKind(collection)?.shape !== 'news') return [];
  const alerts = readableAlerts(db, THE_PORTAL).where((row) =>
    row('id', '=', partOf).or('partOf', '=', partOf),
  );
  return (await alerts.where('id', '!=', id).select('data').execute()).map(trackedOf);
}

/** The alerts that stand for these in the inbox, each once, most urgent first. */
export async function findLeads(db: Db, reader: Reader, ids: string[]): Promise<TrackedAlert[]> {
  const alerts = await findTracked(db, reader, ids);
  if (alerts.every(({ partOf }) => !partOf)) return alerts;
  return findTracked(
    db,
    reader,
    alerts.map(({ id, partOf }) => partOf ?? id),
  );
}
