import type { Db } from '#server/platform/database/engine.ts';
import { untilChanged } from '#server/platform/database/remembered.ts';
import { derivedId } from '#server/platform/ids.ts';
import { listOptions } from '../feeds/index.ts';
import { actorDirectory, referenceVersion } from '../reference/index.ts';
import { type ActorNames, indexActorNames } from './actor-names.ts';
import { ownActorNames } from './store.ts';

export interface KnownActors extends ActorNames {
  /** Changes when any name does, and is the same on every replica. */
  version: string;
  reference: string;
}

const lastKnown = new WeakMap<Db, KnownActors>();

/** The reference data's names, the groups that have victims, and our own articles' titles. */
export async function knownActors(db: Db, trx: Db = db): Promise<KnownActors> {
  const reference = await referenceVersion(trx);
  const groups = (await listOptions(trx, 'ransomlook_news', 'group')).map(({ value }) => value);
  const { titles, digest } = await untilChanged(trx, 'threatActorArticles', 'names', async () => {
    const titles = (await ownActorNames(trx)).sort();
    return { titles, digest: derivedId(JSON.stringify(titles)) };
  });
  const version = derivedId(JSON.stringify([reference, groups, digest]));

  const last = lastKnown.get(db);
  if (last?.version === version) return last;
  const known = { ...indexActorNames(await actorDirectory(trx), groups, titles), version, reference };
  lastKnown.set(db, known);
  return known;
}

/** Cheap enough for each save of a large batch. The next rescan makes up for any name that it lacks. */
export async function recentlyKnownActors(db: Db, trx: Db): Promise<KnownActors> {
  const last = lastKnown.get(db);
  return last?.reference === (await referenceVersion(trx)) ? last : knownActors(db, trx);
}
