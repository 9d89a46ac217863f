import type { Db } from '#server/platform/database/engine.ts';
import { knownActors, mentionKey, namesOfActor } from '../mentions/index.ts';

/** The same for 'LockBit', 'lockbit3' and 'LockBit 3.0'. */
function familyOf(value: string): string {
  return mentionKey({ type: 'actor', value }).replace(/(?<=\p{L}{4})\d0?$/u, '');
}

/** The name, and those that the victims' feed files the same actor under. */
export async function groupsCalled(db: Db, name: string): Promise<string[]> {
  const known = await knownActors(db);
  const families = new Set(namesOfActor(name, known).map(familyOf));
  return [name, ...known.groups.filter((group) => families.has(familyOf(group)))];
}
