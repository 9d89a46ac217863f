import { distance } from 'fastest-levenshtein';
import type { Db } from '#server/platform/database/engine.ts';
import { engineOf } from '#server/platform/database/engine-of.ts';
import { inBatches } from '#server/platform/pacing.ts';
import { COUNTRIES } from '#shared/countries/countries.ts';
import { fold } from '#shared/text.ts';
import type { Tlp } from '#shared/tlp.ts';
import { wordsOf } from '#shared/words.ts';
import { withinCeiling } from '../articles/index.ts';
import { publicUnlessCleared } from '../feeds/index.ts';
import { containingAny } from './search-articles.ts';

const MAX_WORDS = 6;
const TEXTS_PER_PIECE = 30;
const CHARACTERS_PER_TEXT = 20_000;
const COUNTRY_WORDS = COUNTRIES.flatMap(({ name }) => wordsOf(name));

/** The query with each unknown word replaced by the nearest that the caller could find. There is no dictionary to keep. */
export async function suggestSpelling(db: Db, query: string, ceiling: Tlp): Promise<string | null> {
  const words = wordsOf(query);
  if (words.length > MAX_WORDS) return null;
  const corrected: string[] = [];
  // Numbers and short words have too many neighbours: the next CVE id is another flaw, not a better spelling.
  for await (const [word = ''] of inBatches(words, 1)) {
    corrected.push(/^\p{L}{4,40}$/u.test(word) ? await nearestWord(db, word, ceiling) : word);
  }
  return corrected.some((word, index) => word !== words[index]) ? corrected.join(' ') : null;
}

async function nearestWord(db: Db, word: string, ceiling: Tlp): Promise<string> {
  if ((await textsHolding(db, word, ceiling)).length > 0) return word;

  // One slip leaves the start or the end of a word intact, and the index finds the texts that have those.
  const half = Math.max(3, Math.floor((word.length - 1) / 2));
  const candidates = [...COUNTRY_WORDS];
  for (const piece of [word.slice(0, half), word.slice(-half)]) {
    for (const text of await textsHolding(db, piece, ceiling)) {
      const around = text.slice(Math.max(0, text.indexOf(piece) - 50)).slice(0, CHARACTERS_PER_TEXT);
      candidates.push(...wordsOf(around).filter((other) => other.includes(piece)));
    }
  }

  const tolerance = word.length < 6 ? 1 : 2;
  const scores = new Map<string, number>();
  for (const other of candidates) {
    const edits = slipsBetween(word, other);
    // Each edit outweighs any number of sightings.
    if (edits <= tolerance) scores.set(other, (scores.get(other) ?? -edits * candidates.length) + 1);
  }
  return [...scores].sort(([, one], [, other]) => other - one)[0]?.[0] ?? word;
}

/** Two letters typed in the wrong order are one slip, though two edits. */
function slipsBetween(one: string, other: string): number {
  const edits = distance(one, other);
  return edits === 2 && [...one].sort().join() === [...other].sort().join() ? 1 : edits;
}

async function textsHolding(db: Db, needle: string, ceiling: Tlp): Promise<string[]> {
  const readable = db
    .selectFrom('article_heads')
    .select('seq')
    .where(containingAny(db, [needle]))
    .where(withinCeiling(ceiling));
  const articles = await db
    .selectFrom('article_search')
    .select('text')
    .where('seq', 'in', readable.limit(TEXTS_PER_PIECE))
    .execute();
  const items = await publicUnlessCleared(db.selectFrom('feed_items'), ceiling)
    .select('title as text')
    .where('seq', 'in', engineOf(db).rowsContaining('feed_search', needle))
    .limit(TEXTS_PER_PIECE)
    .execute();
  return [...articles, ...items].map(({ text }) => fold(text));
}
