import { distance } from 'fastest-levenshtein';
import { type Db, pluck } from '#server/platform/db.ts';
import { inSlices } from '#server/platform/pacing.ts';
import type { Reader } from '#server/platform/reader.ts';
import { COUNTRIES } from '#shared/countries/countries.ts';
import { fold } from '#shared/text.ts';
import { wordsOf } from '#shared/words.ts';
import { articleContains, readableTexts } from '../articles/index.ts';
import { itemsHolding } from '../feeds/index.ts';

const MAX_WORDS = 6;
const TEXTS_PER_PIECE = 30;
const CHARACTERS_PER_TEXT = 20_000;
const COUNTRY_WORDS = COUNTRIES.flatMap(({ name }) => wordsOf(name));

/** The query with each unknown word replaced by the nearest that the reader could find. The stored texts are the dictionary. */
export async function suggestSpelling(db: Db, reader: Reader, query: string): Promise<string | null> {
  const words = wordsOf(query);
  if (words.length > MAX_WORDS) return null;
  const corrected: string[] = [];
  // Numbers and short words are left alone: a CVE id that differs by one digit is another flaw, not a better spelling.
  for await (const word of inSlices(words)) {
    corrected.push(/^\p{L}{4,40}$/u.test(word) ? await nearestWord(db, reader, word) : word);
  }
  return corrected.some((word, index) => word !== words[index]) ? corrected.join(' ') : null;
}

async function nearestWord(db: Db, reader: Reader, word: string): Promise<string> {
  if ((await textsHolding(db, reader, word)).length > 0) return word;

  // One slip leaves the start or the end of a word intact, and the index finds the texts that have those.
  const half = Math.max(3, Math.floor((word.length - 1) / 2));
  const candidates = [...COUNTRY_WORDS];
  for (const piece of [word.slice(0, half), word.slice(-half)]) {
    for await (const text of inSlices(await textsHolding(db, reader, piece))) {
      const around = text.slice(Math.max(0, text.indexOf(piece) - 50)).slice(0, CHARACTERS_PER_TEXT);
      candidates.push(...wordsOf(around).filter((other) => other.includes(piece)));
    }
  }

  const tolerance = word.length < 6 ? 1 : 2;
  const scores = new Map<string, number>();
  for (const other of candidates) {
    const edits = slipsBetween(word, other);
    // The word with the fewest edits wins, and among those the most frequent.
    if (edits <= tolerance) scores.set(other, (scores.get(other) ?? -edits * candidates.length) + 1);
  }
  return [...scores].sort(([, one], [, other]) => other - one)[0]?.[0] ?? word;
}

/** Two letters typed in the wrong order are one slip, though two edits. */
function slipsBetween(one: string, other: string): number {
  const edits = distance(one, other);
  return edits === 2 && [...one].sort().join() === [...other].sort().join() ? 1 : edits;
}

async function textsHolding(db: Db, reader: Reader, needle: string): Promise<string[]> {
  const articles = readableTexts(db, reader).select('text').where(articleContains(db, needle));
  const items = itemsHolding(db, reader, needle).select('title');
  return [
    ...(await pluck(articles.limit(TEXTS_PER_PIECE))),
    ...(await items.limit(TEXTS_PER_PIECE).execute()).map(({ title }) => fold(title)),
  ];
}
