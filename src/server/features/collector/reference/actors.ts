import type { Db } from '#server/platform/database/engine.ts';
import type { ActorEntry } from '#shared/api/mentions.ts';
import { readPage } from './page-store.ts';
import { setVersions } from './sets.ts';

export interface DirectoryEntry extends ActorEntry {
  ransomware: boolean;
}

const ACTOR_SETS = [
  { set: 'attack-groups', ransomware: false },
  { set: 'threat-actors', ransomware: false },
  { set: 'ransomware-groups', ransomware: true },
] as const;

/** One entry for each of the publishers' own. Two that share a name are never merged. */
export async function actorDirectory(db: Db): Promise<DirectoryEntry[]> {
  const directory: DirectoryEntry[] = [];
  for (const { set, ransomware } of ACTOR_SETS) {
    for (const actor of (await readPage(db, set)).values()) directory.push({ ...actor, ransomware });
  }
  return directory;
}

/** Changes when the directory does, and only then. */
export async function referenceVersion(db: Db): Promise<string> {
  const versions = await setVersions(db);
  return ACTOR_SETS.map(({ set }) => versions.get(set) ?? '').join();
}
