import type { Platform } from '#server/platform/platform.ts';
import type { Reader } from '#server/platform/reader.ts';
import type { Findings } from './findings.ts';
import { aboutActors } from './kinds/actors.ts';
import { aboutAdviceLevels } from './kinds/advice-levels.ts';
import { aboutChanges } from './kinds/changes.ts';
import { aboutBusiestGroups, aboutClaims } from './kinds/claims.ts';
import { aboutCountries } from './kinds/countries.ts';
import { aboutCves } from './kinds/cves.ts';
import { aboutEvents } from './kinds/events.ts';
import { aboutExploited } from './kinds/exploited.ts';
import type { Asking, Kind } from './kinds/kind.ts';
import { aboutLatest } from './kinds/latest.ts';
import { aboutAnything } from './kinds/passages.ts';
import { aboutTrips } from './kinds/trips.ts';
import { aboutWatches } from './kinds/watches.ts';
import { readQuestion } from './reading/question.ts';
import { corrected, correctionsFor } from './reading/spelling.ts';

/** The narrowest first. The first that takes the question answers it. */
const KINDS: Kind[] = [
  aboutCves,
  aboutTrips,
  aboutWatches,
  aboutBusiestGroups,
  aboutClaims,
  aboutActors,
  aboutExploited,
  aboutEvents,
  aboutAdviceLevels,
  aboutCountries,
  aboutLatest,
  aboutChanges,
  aboutAnything,
];

export async function retrieve(platform: Platform, reader: Reader, written: string): Promise<Findings> {
  const asTyped = await readQuestion(platform.db, reader, written);
  const corrections = await correctionsFor(platform, reader, asTyped);
  if (corrections.size === 0) return findingsFor({ platform, reader, question: asTyped });

  const question = await readQuestion(platform.db, reader, corrected(written, corrections));
  const findings = await findingsFor({ platform, reader, question });
  // A near miss may be another company, so the reader is always told.
  const notes = [...corrections].map(([word, nearest]) => ({
    text: `I found no “${word}”, so I read it as “${nearest}”.`,
  }));
  return findings.length > 0 ? [...notes, ...findings] : [];
}

async function findingsFor(asking: Asking): Promise<Findings> {
  for (const kind of KINDS) {
    const findings = await kind(asking);
    if (findings) return findings;
  }
  return [];
}
