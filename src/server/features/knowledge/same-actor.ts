import { ATTACK_SOURCE } from '#server/sources/attack.ts';
import { addTo } from '#shared/lists.ts';
import type { Steps } from '#shared/steps.ts';
import type { DirectoryEntry } from '../collector/index.ts';

/** The entries, of one catalogue or several, that describe one actor. The first gives it its name. */
export type Actor = readonly [DirectoryEntry, ...DirectoryEntry[]];

/** An entry, with its names in the form in which they are compared. */
interface Listing {
  entry: DirectoryEntry;
  main: string;
  keys: Set<string>;
}

/** Two entries that describe one actor, and how far they agree. */
interface Pair {
  entries: [DirectoryEntry, DirectoryEntry];
  hasOneMainName: boolean;
  sharedNames: number;
}

/** The actor of each entry that is not alone. Two entries are joined directly or through a third, the surest first. */
export function* joinEntries(
  directory: DirectoryEntry[],
  keyOf: (name: string) => string,
): Steps<Map<DirectoryEntry, Actor>> {
  const actorOf = new Map<DirectoryEntry, Actor>();
  const actorWith = (entry: DirectoryEntry): Actor => actorOf.get(entry) ?? [entry];
  const isInAttack = (actor: Actor): boolean => actor.some(({ source }) => source === ATTACK_SOURCE);

  const pairs = (yield* pairsIn(directory, keyOf)).sort(
    (a, b) => Number(b.hasOneMainName) - Number(a.hasOneMainName) || b.sharedNames - a.sharedNames,
  );
  for (const { entries } of pairs) {
    const [one, other] = [actorWith(entries[0]), actorWith(entries[1])];
    // Two ATT&CK groups are never joined: it keeps Andariel and Lazarus Group apart, where the galaxy has one entry.
    if (one === other || (isInAttack(one) && isInAttack(other))) continue;
    const actor: Actor = isInAttack(other) ? [...other, ...one] : [...one, ...other];
    for (const entry of actor) actorOf.set(entry, actor);
  }
  return actorOf;
}

function* pairsIn(directory: DirectoryEntry[], keyOf: (name: string) => string): Steps<Pair[]> {
  const listingsByKey = new Map<string, Listing[]>();
  const pairs: Pair[] = [];
  for (const entry of directory) {
    const main = keyOf(entry.name);
    const keys = new Set([main, ...entry.otherNames.map(keyOf)].filter(Boolean));
    const listing = { entry, main, keys };
    for (const earlier of new Set([...keys].flatMap((key) => listingsByKey.get(key) ?? []))) {
      const sharedNames = [...keys].filter((key) => earlier.keys.has(key)).length;
      if (!isSameActor(earlier, listing, sharedNames)) continue;
      pairs.push({ entries: [earlier.entry, entry], hasOneMainName: earlier.main === main, sharedNames });
    }
    for (const key of keys) addTo(listingsByKey, key, listing);
    yield;
  }
  return pairs;
}

function isSameActor(a: Listing, b: Listing, sharedNames: number): boolean {
  if (a.keys.has(b.main) && b.keys.has(a.main)) return true;
  // Otherwise, two entries of one catalogue are two actors.
  if (a.entry.source === b.entry.source) return false;
  // A ransomware's name proves nothing: Turla is also called Snake, but is unrelated to Snake ransomware.
  const isNamedIn = (one: Listing, other: Listing): boolean =>
    other.keys.has(one.main) && !one.entry.ransomware;
  return sharedNames > 1 || isNamedIn(a, b) || isNamedIn(b, a);
}
