import { fold } from './text.ts';

/** Scripts that are written without spaces count each character as a word. */
const UNSPACED = '\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\p{sc=Thai}';
const WORD = new RegExp(`[${UNSPACED}]|(?:(?![${UNSPACED}])[\\p{L}\\p{N}\\p{M}])+(?:\\+\\+|#(?!\\w))?`, 'gu');

/** Without case, accents or punctuation, so that "Oman's" holds 'oman' and 'Woman' does not. C++ and C# stay whole. */
export function wordsOf(text: string): string[] {
  return fold(text).match(WORD) ?? [];
}

export function holdsPhrase(words: readonly string[], phrase: readonly string[]): boolean {
  return (
    phrase.length > 0 &&
    words.some((_, start) => phrase.every((word, index) => words[start + index] === word))
  );
}

export interface PhraseIndex<Value> {
  add(phrase: readonly string[], value: Value): void;
  /** The values of all phrases that stand in the words, in a time that doesn't grow with the number of phrases. */
  foundIn(words: readonly string[]): Value[];
}

interface Branch<Value> {
  values?: Value[];
  next?: Map<string, Branch<Value>>;
}

export function createPhraseIndex<Value>(): PhraseIndex<Value> {
  const root: Branch<Value> = {};
  return {
    add(phrase, value) {
      let branch = root;
      for (const word of phrase) {
        branch.next ??= new Map();
        const next = branch.next.get(word) ?? {};
        branch.next.set(word, next);
        branch = next;
      }
      branch.values ??= [];
      branch.values.push(value);
    },

    foundIn(words) {
      const found: Value[] = [];
      for (let start = 0; start < words.length; start++) {
        let branch: Branch<Value> | undefined = root;
        for (let at = start; branch && at < words.length; at++) {
          branch = branch.next?.get(words[at] ?? '');
          for (const value of branch?.values ?? []) found.push(value);
        }
      }
      return found;
    },
  };
}
