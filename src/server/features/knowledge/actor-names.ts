import { fold } from '#shared/text.ts';
import type { DirectoryEntry } from '../collector/index.ts';
import { type Actor, joinEntries } from './same-actor.ts';

export interface ActorName {
  /** The spelling that is shown. */
  name: string;
  /** Those that list the name. None, if only a title of ours or the victims' feed has it. */
  entries: DirectoryEntry[];
  /** More than one, if different actors share the name. */
  actors: Actor[];
  /** Known only from the long list of ransomware families, where nearly any phrase has been a name. */
  obscure: boolean;
}

export interface ActorNames {
  byKey: Map<string, ActorName>;
  /** Every start of a key, so that a search can stop at the first word that leads nowhere. */
  prefixes: Set<string>;
  /** The ransomware groups that have victims, as their source spells them. */
  groups: string[];
}

export const MAX_NAME_LENGTH = 60;

/** The substring index can't serve anything shorter. */
export const MIN_NEEDLE_LENGTH = 3;

/** A shorter name is too often something else without its "Group". */
const MIN_BARE_LENGTH = 5;

/** The same for 'APT 29', 'APT-29' and 'apt29'. */
export function nameKey(name: string): string {
  return fold(name).replace(/[^\p{L}\p{N}]/gu, '');
}

/** The same for 'Gorgon' and 'The Gorgon Group'. */
function bareKey(name: string): string {
  return nameKey(name.replace(/^\s*the\s|\s(?:group|team|gang|apt|ransomware)\s*$/gi, ''));
}

/** 'lockbit3' gives 'lockbit'. */
export function withoutVersion(group: string): string {
  return group.replace(/(?<=\p{L}{4})[ _-]?\d(?:\.0)?$/u, '');
}

/** A whole text that is an actor's name, such as a query or a title. */
export function lookUpName(text: string, { byKey }: Pick<ActorNames, 'byKey'>): ActorName | undefined {
  return byKey.get(nameKey(text)) ?? byKey.get(bareKey(text));
}

export function indexActorNames(directory: DirectoryEntry[], groups: string[], titles: string[]): ActorNames {
  const byKey = new Map<string, ActorName>();

  function add(written: string, entry?: DirectoryEntry): void {
    const name = written.trim().replace(/ ransomware$/i, '');
    const key = nameKey(name);
    if (name.length > MAX_NAME_LENGTH || key.length < 2 || !/\p{L}/u.test(key)) return;
    // A title such as 'Turla Group' is one more way to write a listed name.
    const listed = entry ? undefined : lookUpName(name, { byKey });
    const known = listed ?? byKey.get(key) ?? { name, entries: [], actors: [], obscure: true };
    if (entry && !known.entries.includes(entry)) known.entries.push(entry);
    if (!entry?.ransomware) known.obscure = false;
    if (!listed) byKey.set(key, known);
  }

  /** People write 'Lazarus' for 'Lazarus Group'. */
  function addShortForms(): void {
    for (const known of [...byKey.values()]) {
      const key = nameKey(known.name.replace(/ (?:group|team|gang)$/i, ''));
      if (!known.obscure && key.length >= MIN_BARE_LENGTH && !byKey.has(key)) byKey.set(key, known);
    }
  }

  for (const entry of directory) add(entry.name, entry);
  for (const entry of directory) for (const name of entry.otherNames) add(name, entry);
  // Before our own names too, so that a profile called 'Lazarus' doesn't become another actor.
  addShortForms();
  for (const name of [...titles, ...groups, ...groups.map(withoutVersion)]) add(name);
  addShortForms();

  const actorOf = joinEntries(directory, bareKey);
  for (const known of byKey.values()) {
    known.actors = [...new Set(known.entries.map((entry) => actorOf.get(entry) ?? ([entry] as const)))];
  }

  const prefixes = new Set<string>();
  for (const key of byKey.keys()) for (let end = 1; end <= key.length; end++) prefixes.add(key.slice(0, end));
  return { byKey, prefixes, groups };
}
