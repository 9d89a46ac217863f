import type { Db } from '#server/platform/database/engine.ts';
import { actorFactsOf, knownActors, mentionKey, namesOfActor } from '../mentions/index.ts';

const keyOf = (value: string): string => mentionKey({ type: 'actor', value });

/** The name, and those that the victims' feed files the same actor under. */
export async function groupsCalled(db: Db, name: string): Promise<string[]> {
  const known = await knownActors(db);
  const keys = new Set(namesOfActor(name, known).map(keyOf));
  const { recentVictims } = await actorFactsOf(db, name, known);
  const groups = known.groups.filter((group) => keys.has(keyOf(group)));
  return [...new Set([name, ...groups, ...recentVictims.map(({ group }) => group)])];
}
