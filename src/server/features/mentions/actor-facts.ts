import type { Db } from '#server/platform/database/engine.ts';
import { DAY, timestamp } from '#server/platform/time.ts';
import type { ActorFacts } from '#shared/api/mentions.ts';
import { itemsMatching } from '../feeds/index.ts';
import type { DirectoryEntry } from '../reference/index.ts';
import { type ActorNames, nameKey, withoutVersion } from './actor-names.ts';

const RECENT_VICTIMS = 10;

export async function actorFactsOf(db: Db, name: string, names: ActorNames): Promise<ActorFacts> {
  const entries = entriesOf(name, names);
  return {
    entries: entries.map(({ ransomware: _ransomware, ...entry }) => entry),
    ambiguous: isAmbiguous(entries),
    recentVictims: await recentVictims(db, groupsOfActor(name, names)),
  };
}

/** The index of mentions also holds names that only an article above the reader's ceiling gives. */
export function isKnownActor(name: string, names: ActorNames): boolean {
  return names.byKey.has(nameKey(name));
}

/** The name, and the others that can only mean the same actor. */
export function namesOfActor(name: string, names: ActorNames): string[] {
  const entries = entriesOf(name, names);
  if (isAmbiguous(entries)) return [name];
  const others = entries
    .flatMap((entry) => [entry.name, ...entry.otherNames])
    .flatMap((other) => names.byKey.get(nameKey(other)) ?? [])
    .filter((other) => !isAmbiguous(other.entries));
  return [...new Set([name, ...others.map((other) => other.name)])];
}

/** The groups that the victims' feed files the actor under, whatever their version. */
export function groupsOfActor(name: string, names: ActorNames): string[] {
  const families = new Set(namesOfActor(name, names).map(familyOf));
  return names.groups.filter((group) => families.has(familyOf(group)));
}

/** The same for 'LockBit', 'lockbit3' and 'LockBit 3.0'. */
function familyOf(name: string): string {
  return nameKey(withoutVersion(name));
}

function entriesOf(name: string, names: ActorNames): DirectoryEntry[] {
  return names.byKey.get(nameKey(name))?.entries ?? [];
}

function isAmbiguous(entries: DirectoryEntry[]): boolean {
  return entries.some((entry, index) => entries.slice(0, index).some((other) => !isSameActor(entry, other)));
}

/** One source's entries are different actors. Two sources must agree on more than one alias. */
function isSameActor(a: DirectoryEntry, b: DirectoryEntry): boolean {
  if (nameKey(a.name) === nameKey(b.name)) return true;
  if (a.source === b.source) return false;
  const ofB = keysOf(b);
  const shared = [...keysOf(a)].filter((key) => ofB.has(key));
  const sharesMainName = shared.includes(nameKey(a.name)) || shared.includes(nameKey(b.name));
  return shared.length > 1 || (sharesMainName && a.ransomware === b.ransomware);
}

function keysOf({ name, otherNames }: DirectoryEntry): Set<string> {
  return new Set([name, ...otherNames].map(nameKey));
}

async function recentVictims(db: Db, group: string[]): Promise<ActorFacts['recentVictims']> {
  if (group.length === 0) return [];
  return itemsMatching(db, 'ransomlook_news', { group })
    .select(['id', 'title as victim', 'group', 'date'])
    .where('date', '<', timestamp(DAY))
    .orderBy('date', 'desc')
    .limit(RECENT_VICTIMS)
    .execute();
}
