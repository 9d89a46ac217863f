import type { Platform } from '#server/platform/platform.ts';
import type { Reader } from '#server/platform/reader.ts';
import { fold } from '#shared/text.ts';
import { respell } from '../look-ups/articles.ts';
import type { Question } from './question.ts';
import { isName } from './vocabulary.ts';

/** Each costs a few queries. */
const MOST_WORDS = 4;

/** For each word that neither the dictionary nor the portal has, the nearest that the portal does have. */
export async function correctionsFor(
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
    const nearest = await respell(platform, reader, word);
    if (nearest) corrections.set(word, nearest);
  }
  return corrections;
}

export function corrected(written: string, corrections: Map<string, string>): string {
  return written.replace(/\p{L}+/gu, (word) => corrections.get(fold(word)) ?? word);
}
