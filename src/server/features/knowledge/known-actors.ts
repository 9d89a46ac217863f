import type { Db } from '#server/platform/database/engine.ts';
import { untilChanged } from '#server/platform/database/remembered.ts';
import { derivedId } from '#server/platform/ids.ts';
import { SECOND } from '#server/platform/time.ts';
import { actorDirectory, referenceVersion } from '../collector/index.ts';
import { listOptions } from '../feeds/index.ts';
import { type ActorNames, indexActorNames } from './actor-names.ts';
import { type Audience, ownActorNames } from './store.ts';

export interface KnownActors extends ActorNames {
  /** Changes when any name does, and is the same on every replica. */
  version: string;
  /** The versions of two of its three origins. */
  reference: string;
  titles: string;
  indexedAt: number;
}

/** A large index takes too long to build again for each group that a long import brings. */
const LARGE_INDEX = 1000;
const NEW_GROUPS_WAIT_MS = 30 * SECOND;

/** For the index of mentions, which serves every reader. */
export const EVERYONE: Audience = { ceiling: 'RED' };

const lastKnown = new WeakMap<Db, Map<string, KnownActors>>();

function keyOf({ ceiling, publishedOnly = false }: Audience): string {
  return `names ${ceiling} ${publishedOnly}`;
}

/** The reference data's names, the groups that have victims, and the titles of our own articles that the audience may read. */
export async function knownActors(db: Db, audience: Audience, trx: Db = db): Promise<KnownActors> {
  const reference = await referenceVersion(trx);
  const groups = (await listOptions(trx, 'ransomlook_news', 'group')).map(({ value }) => value);
  const { titles, digest } = await untilChanged(trx, 'threatActorArticles', keyOf(audience), async () => {
    const titles = (await ownActorNames(trx, audience)).sort();
    return { titles, digest: derivedId(JSON.stringify(titles)) };
  });
  const version = derivedId(JSON.stringify([reference, groups, digest]));

  const indexes = lastKnown.get(db) ?? new Map<string, KnownActors>();
  lastKnown.set(db, indexes);
  const last = indexes.get(keyOf(audience));
  if (last?.version === version) return last;
  if (last?.reference === reference && last.titles === digest && isTooSoonToIndex(last)) {
    return { ...last, groups };
  }

  const names = indexActorNames(await actorDirectory(trx), groups, titles);
  const known = { ...names, version, reference, titles: digest, indexedAt: performance.now() };
  indexes.set(keyOf(audience), known);
  return known;
}

function isTooSoonToIndex({ byKey, indexedAt }: KnownActors): boolean {
  return byKey.size > LARGE_INDEX && performance.now() - indexedAt < NEW_GROUPS_WAIT_MS;
}

/** Cheap enough for each save of a large batch. The next rescan makes up for any name that it lacks. */
export async function recentlyKnownActors(db: Db, trx: Db): Promise<KnownActors> {
  const last = lastKnown.get(db)?.get(keyOf(EVERYONE));
  return last?.reference === (await referenceVersion(trx)) ? last : knownActors(db, EVERYONE, trx);
}
