import type { Db } from '#server/platform/database/engine.ts';
import { groupsOfActor, knownActors } from '../mentions/index.ts';

/** The name, and those that the victims' feed files the same actor under. */
export async function groupsCalled(db: Db, name: string): Promise<string[]> {
  return [name, ...groupsOfActor(name, await knownActors(db))];
}
