import { fold } from '#shared/text.ts';
import type { DirectoryEntry } from '../reference/index.ts';

export interface ActorName {
  /** The spelling that is shown. */
  name: string;
  entries: DirectoryEntry[];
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

/** The same for 'APT 29', 'APT-29' and 'apt29'. */
export function nameKey(name: string): string {
  return fold(name).replace(/[^\p{L}\p{N}]/gu, '');
}

/** 'lockbit3' gives 'lockbit'. */
export function withoutVersion(group: string): string {
  return group.replace(/(?<=\p{L}{4})[ _-]?\d(?:\.0)?$/u, '');
}

export function indexActorNames(directory: DirectoryEntry[], groups: string[], titles: string[]): ActorNames {
  const byKey = new Map<string, ActorName>();

  function add(written: string, entry?: DirectoryEntry): void {
    const name = written.trim().replace(/ ransomware$/i, '');
    const key = nameKey(name);
    if (name.length > MAX_NAME_LENGTH || key.length < 2 || !/\p{L}/u.test(key)) return;
    const actor = byKey.get(key) ?? { name, entries: [], obscure: true };
    if (entry && !actor.entries.includes(entry)) actor.entries.push(entry);
    if (!entry?.ransomware) actor.obscure = false;
    byKey.set(key, actor);
  }

  for (const entry of directory) add(entry.name, entry);
  for (const entry of directory) for (const name of entry.otherNames) add(name, entry);
  for (const name of [...titles, ...groups, ...groups.map(withoutVersion)]) add(name);

  // People write 'Lazarus' for 'Lazarus Group'.
  for (const actor of [...byKey.values()]) {
    const key = nameKey(actor.name.replace(/ (?:group|team|gang)$/i, ''));
    if (!actor.obscure && key.length > 4 && !byKey.has(key)) byKey.set(key, actor);
  }

  const prefixes = new Set<string>();
  for (const key of byKey.keys()) for (let end = 1; end <= key.length; end++) prefixes.add(key.slice(0, end));
  return { byKey, prefixes, groups };
}
