export interface JsonLimits {
  /** The outermost value is level 0. */
  levels: number;
  /** Each takes up to a hundred bytes once it is parsed, though it can be written in three. */
  listsAndObjects: number;
}

/** Far deeper than any real file, and shallow enough for code that walks a value by recursion. */
const FILE_LIMITS: JsonLimits = { levels: 1000, listsAndObjects: Number.POSITIVE_INFINITY };

const BYTE = { '"': 34, '[': 91, '\\': 92, ']': 93, '{': 123, '}': 125 };

/**
 * Why `JSON.parse` must not be given the UTF-8 text, as words that follow 'The file', or undefined if it may.
 * A few megabytes of brackets would fill the heap before the result could be checked.
 */
export function excessInJson(
  text: Uint8Array,
  { levels, listsAndObjects }: JsonLimits = FILE_LIMITS,
): string | undefined {
  let [depth, opened] = [0, 0];
  for (let at = 0; at < text.length; at++) {
    const sign = text[at];
    if (sign === BYTE['"']) at = endOfString(text, at);
    else if (sign === BYTE[']'] || sign === BYTE['}']) depth--;
    else if (sign === BYTE['['] || sign === BYTE['{']) {
      if (depth++ > levels) return `is nested deeper than ${levels} levels`;
      if (++opened > listsAndObjects) return `has more than ${listsAndObjects} lists and objects`;
    }
  }
  return undefined;
}

function endOfString(text: Uint8Array, start: number): number {
  for (let end = text.indexOf(BYTE['"'], start + 1); end >= 0; end = text.indexOf(BYTE['"'], end + 1)) {
    let backslashes = 0;
    while (text[end - backslashes - 1] === BYTE['\\']) backslashes++;
    if (backslashes % 2 === 0) return end;
  }
  return text.length;
}
