export interface JsonLimits {
  /** The outermost value is level 0. */
  levels: number;
  /** Each takes up to a hundred bytes once it is parsed, though it can be written in three. */
  listsAndObjects: number;
}

/** Far deeper than any real file, and shallow enough for code that walks a value by recursion. */
const FILE_LIMITS: JsonLimits = { levels: 1000, listsAndObjects: Number.POSITIVE_INFINITY };

/**
 * Why `JSON.parse` must not be given the text, as words that follow 'The file', or undefined if it may.
 * A few megabytes of brackets would fill the heap before the result could be checked.
 */
export function excessInJson(
  text: string,
  { levels, listsAndObjects }: JsonLimits = FILE_LIMITS,
): string | undefined {
  let [depth, opened] = [0, 0];
  for (let at = 0; at < text.length; at++) {
    const sign = text[at];
    if (sign === '"') at = endOfString(text, at);
    else if (sign === ']' || sign === '}') depth--;
    else if (sign === '[' || sign === '{') {
      if (depth++ > levels) return `is nested deeper than ${levels} levels`;
      if (++opened > listsAndObjects) return `has more than ${listsAndObjects} lists and objects`;
    }
  }
  return undefined;
}

function endOfString(text: string, start: number): number {
  for (let end = text.indexOf('"', start + 1); end >= 0; end = text.indexOf('"', end + 1)) {
    let backslashes = 0;
    while (text[end - backslashes - 1] === '\\') backslashes++;
    if (backslashes % 2 === 0) return end;
  }
  return text.length;
}
