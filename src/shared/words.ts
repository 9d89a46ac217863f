import { plainWord, stemsOf } from './joined-words.ts';
import { fold } from './text.ts';

/** Scripts that are written without spaces count each character as a word. ー lengthens a Japanese vowel. */
const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\u30fc\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}`;
const WORD = new RegExp(`[${UNSPACED}]|(?:(?![${UNSPACED}])[\\p{L}\\p{N}\\p{M}])+(?:\\+\\+|#(?!\\w))?`, 'gu');

/** Without case, accents or punctuation, so that "Oman's" holds 'oman' and 'Woman' does not. C++ and C# stay whole. */
export function wordsOf(text: string): string[] {
  return writtenWords(fold(text));
}

/** The same words with their case and accents. */
export function writtenWords(text: string): string[] {
  return text.match(WORD) ?? [];
}

/** From `start` up to, and without, `end`. */
export interface Span {
  start: number;
  end: number;
}

/** Where each of the text's written words stands in it. */
export function wordSpans(text: string): Span[] {
  return [...text.matchAll(WORD)].map(({ 0: word, index }) => ({ start: index, end: index + word.length }));
}

/** Here and in the phrase index, a word also counts with an article or a particle joined to it, as in Arabic or Korean. */
export function holdsPhrase(words: readonly string[], phrase: readonly string[]): boolean {
  return phrase.length > 0 && words.some((_, start) => hasPhraseAt(words, phrase, start));
}

export function hasPhraseAt(words: readonly string[], phrase: readonly string[], start: number): boolean {
  return phrase.every((word, index) => stemsOf(words[start + index] ?? '').includes(plainWord(word)));
}
