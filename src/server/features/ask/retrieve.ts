import type { Platform } from '#server/platform/platform.ts';
import type { Findings, Reader } from './findings.ts';
import { aboutActors } from './kinds/actors.ts';
import { aboutChanges } from './kinds/changes.ts';
import { aboutClaims } from './kinds/claims.ts';
import { aboutCountries } from './kinds/countries.ts';
import { aboutCves } from './kinds/cves.ts';
import { aboutEvents } from './kinds/events.ts';
import { aboutExploited } from './kinds/exploited.ts';
import type { Kind } from './kinds/kind.ts';
import { aboutAnything } from './kinds/passages.ts';
import { aboutWatches } from './kinds/watches.ts';
import { readQuestion } from './reading/question.ts';

/** The narrowest first. The first that takes the question answers it. */
const KINDS: Kind[] = [
  aboutCves,
  aboutWatches,
  aboutClaims,
  aboutActors,
  aboutExploited,
  aboutEvents,
  aboutCountries,
  aboutChanges,
  aboutAnything,
];

export async function retrieve(platform: Platform, reader: Reader, written: string): Promise<Findings> {
  const question = await readQuestion(platform.db, written);
  for (const kind of KINDS) {
    const findings = await kind({ platform, reader, question });
    if (findings) return findings;
  }
  return [];
}
