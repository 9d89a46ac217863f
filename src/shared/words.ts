import { plainWord, stemsOf } from './joined-words.ts';
import { fold } from './text.ts';

/** Scripts that are written without spaces count each character as a word. ー lengthens a Japanese vowel. */
const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}ー\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}`;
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

/** Here and in the index, a word also counts with an article or a particle joined to it, as in Arabic or Korean. */
export function holdsPhrase(words: readonly string[], phrase: readonly string[]): boolean {
  return phrase.length > 0 && words.some((_, start) => hasPhraseAt(words, phrase, start));
}

export function hasPhraseAt(words: readonly string[], phrase: readonly string[], start: number): boolean {
  return phrase.every((word, index) => stemsOf(words[start + index] ?? '').includes(plainWord(word)));
}

export interface PhraseIndex<Value> {
  add(phrase: readonly string[], value: Value): void;
  /** The values of all phrases that stand in the words, in a time that doesn't grow with the number of phrases. */
  foundIn(words: readonly string[]): Value[];
  /** The same, each with the words that it takes up. */
  spansIn(words: readonly string[]): (Span & { value: Value })[];
}

interface Branch<Value> {
  values?: Value[];
  next?: Map<string, Branch<Value>>;
}

export function createPhraseIndex<Value>(): PhraseIndex<Value> {
  const root: Branch<Value> = {};

  function spansIn(words: readonly string[]): (Span & { value: Value })[] {
    const stems = words.map(stemsOf);
    const found: (Span & { value: Value })[] = [];
    function walk({ next }: Branch<Value>, start: number, at: number): void {
      for (const stem of stems[at] ?? []) {
        const branch = next?.get(stem);
        if (!branch) continue;
        for (const value of branch.values ?? []) found.push({ value, start, end: at + 1 });
        walk(branch, start, at + 1);
      }
    }
    for (let start = 0; start < words.length; start++) walk(root, start, start);
    return found;
  }

  return {
    add(phrase, value) {
      let branch = root;
      for (const word of phrase.map(plainWord)) {
        branch.next ??= new Map();
        const next = branch.next.get(word) ?? {};
        branch.next.set(word, next);
        branch = next;
      }
      // Pushing to an empty list would reserve room for 17 values, and most phrases have one.
      if (branch.values) branch.values.push(value);
      else branch.values = [value];
    },
    foundIn: (words) => spansIn(words).map(({ value }) => value),
    spansIn,
  };
}
