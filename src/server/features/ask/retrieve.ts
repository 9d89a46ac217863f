import type { Platform } from '#server/platform/platform.ts';
import type { Reader } from '#server/platform/reader.ts';
import { fold } from '#shared/text.ts';
import { suggestSpelling } from '../search/index.ts';
import type { Findings } from './facts.ts';
import { aboutActors, aboutBusiestGroups, aboutClaims } from './kinds/actors.ts';
import { aboutChanges } from './kinds/changes.ts';
import { aboutAdviceLevels, aboutCountries } from './kinds/countries.ts';
import { aboutEvents } from './kinds/events.ts';
import { aboutLatest } from './kinds/latest.ts';
import { aboutAnything } from './kinds/passages.ts';
import { aboutCves, aboutExploited } from './kinds/vulnerabilities.ts';
import { aboutTrips, aboutWatches } from './kinds/watches.ts';
import { type Asking, type Kind, type Question, readQuestion } from './reading/question.ts';
import { isName } from './reading/vocabulary.ts';

/** The first kind that recognises the question answers it, so the most specific come first. */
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
  // The corrected word may be another company's name, so the answer always says what was corrected.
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

/** Each costs a few queries. */
const MOST_WORDS = 4;

/** For each word that neither the dictionary nor the portal has, the nearest that the portal does have. */
async function correctionsFor(
  platform: Platform,
  reader: Reader,
  { otherTerms, cities }: Question,
): Promise<Map<string, string>> {
  const cityWords = cities.flatMap(({ phrase }) => phrase.split(' '));
  const doubtful = otherTerms.filter(
    (term) => /^\p{L}+$/u.test(term) && isName(term) && !cityWords.includes(term),
  );
  const corrections = new Map<string, string>();
  for (const word of doubtful.slice(0, MOST_WORDS)) {
    const nearest = await suggestSpelling(platform.db, reader, word);
    if (nearest) corrections.set(word, nearest);
  }
  return corrections;
}

function corrected(written: string, corrections: Map<string, string>): string {
  return written.replace(/\p{L}+/gu, (word) => corrections.get(fold(word)) ?? word);
}
