import { plainWord, stemsOf } from './joined-words.ts';
import type { Span } from './words.ts';

export interface PhraseIndex<Value> {
  add(phrase: readonly string[], value: Value): void;
  /** Removes one value of the phrase: the first that `isMeant` accepts. */
  remove(phrase: readonly string[], isMeant: (value: Value) => boolean): void;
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
      branch.values = withValue(branch.values, value);
    },
    remove: (phrase, isMeant) => void prune(root, phrase.map(plainWord), isMeant),
    foundIn: (words) => spansIn(words).map(({ value }) => value),
    spansIn,
  };
}

/** Removes the value below the branch, and the branches that only led to it. Answers whether this one is now bare. */
function prune<Value>(
  branch: Branch<Value>,
  [word, ...rest]: string[],
  isMeant: (value: Value) => boolean,
): boolean {
  if (word === undefined) branch.values = withoutFirst(branch.values, isMeant);
  else if (prune(branch.next?.get(word) ?? {}, rest, isMeant)) branch.next?.delete(word);
  return !branch.values?.length && !branch.next?.size;
}

/** Changes the list in place. Pushing to an empty one would reserve room for 17 values, and most lists have one. */
export function withValue<Value>(list: Value[] | undefined, value: Value): Value[] {
  list?.push(value);
  return list ?? [value];
}

/** Changes the list in place. */
export function withoutFirst<Value>(list: Value[] | undefined, isMeant: (value: Value) => boolean): Value[] {
  const at = list?.findIndex(isMeant) ?? -1;
  if (at >= 0) list?.splice(at, 1);
  return list ?? [];
}
