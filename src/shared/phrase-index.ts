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

/** A map stops everything while it doubles its table, so a large index is spread over this many. */
const SHARDS = 16;

/** A phrase's key is its words, each on a line. */
export function createPhraseIndex<Value>(): PhraseIndex<Value> {
  const shards: { values: Map<string, Value[]>; longerPhrases: Map<string, number> }[] = [];
  function shardOf(key: string): (typeof shards)[number] {
    const at = ((key.charCodeAt(0) || 0) + key.length) % SHARDS;
    shards[at] ??= { values: new Map(), longerPhrases: new Map() };
    return shards[at];
  }

  function revise(phrase: readonly string[], change: (values: Value[] | undefined) => Value[]): void {
    const words = phrase.map(plainWord);
    const key = words.join('\n');
    const { values } = shardOf(key);
    const wasThere = values.has(key);
    const list = change(values.get(key));
    if (list.length > 0) values.set(key, list);
    else values.delete(key);

    const growth = Number(list.length > 0) - Number(wasThere);
    for (let length = 1; length < words.length; length++) {
      const start = words.slice(0, length).join('\n');
      const { longerPhrases } = shardOf(start);
      const count = (longerPhrases.get(start) ?? 0) + growth;
      if (count > 0) longerPhrases.set(start, count);
      else longerPhrases.delete(start);
    }
  }

  function spansIn(words: readonly string[]): (Span & { value: Value })[] {
    const stems = words.map(stemsOf);
    const found: (Span & { value: Value })[] = [];
    function walk(before: string, start: number, at: number): void {
      for (const stem of stems[at] ?? []) {
        const key = before + stem;
        const { values, longerPhrases } = shardOf(key);
        for (const value of values.get(key) ?? []) found.push({ value, start, end: at + 1 });
        if (longerPhrases.has(key)) walk(`${key}\n`, start, at + 1);
      }
    }
    for (let start = 0; start < words.length; start++) walk('', start, start);
    return found;
  }

  return {
    add: (phrase, value) => revise(phrase, (values) => withValue(values, value)),
    remove: (phrase, isMeant) => revise(phrase, (values) => withoutFirst(values, isMeant)),
    foundIn: (words) => spansIn(words).map(({ value }) => value),
    spansIn,
  };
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
