/** [1], and the lists and ranges that models also write: [1, 2] and [1-3]. */
const MARKS = / ?\[(\d+(?: ?[,;–-] ?\d+)*)\]/g;
const UNFINISHED_MARK = /\[[\d ,;–-]*$/;
/** Some local models think aloud before they answer. */
const THINKING = /^\s*<think>.*?(<\/think>|$)/s;

function isListed(number: number, list: string): boolean {
  return list.split(/[,;]/).some((part) => {
    const [first = 0, last = first] = part.split(/[–-]/).map(Number);
    return number >= first && number <= last;
  });
}

function withKnownMarks(text: string, known: number[]): string {
  const checked = text.replace(MARKS, (whole, list: string) => {
    const marks = known.filter((number) => isListed(number, list)).map((number) => `[${number}]`);
    return marks.length > 0 && whole.startsWith(' ') ? ` ${marks.join('')}` : marks.join('');
  });
  // Dropping a mark can join its neighbours into another, as in [[99]7].
  return checked === text ? text : withKnownMarks(checked, known);
}

/** What a model has written so far, with only the marks of the `count` items that it was given. */
export function checkedText(text: string, count: number): string {
  const known = Array.from({ length: count }, (_, index) => index + 1);
  return withKnownMarks(text.replace(THINKING, ''), known).replace(UNFINISHED_MARK, '').trim();
}
