import { diffArrays } from 'diff';

export interface Passage {
  /** Its place in the comparison. */
  order: number;
  change: 'added' | 'removed' | 'none';
  text: string;
}

// Chinese puts no spaces between words, so there each character counts as one.
const WORDS = /(?:(?!\p{Script=Han})[\p{L}\p{N}\p{M}])+|\s+|./gsu;
const LINES = /[^\n]*\n|[^\n]+/g;
const MILLISECONDS_PER_TRY = 250;
const CONTEXT_LENGTH = 160;

function compareBy(unit: RegExp, before: string, after: string): Passage[] | undefined {
  const changes = diffArrays(before.match(unit) ?? [], after.match(unit) ?? [], {
    timeout: MILLISECONDS_PER_TRY,
  });
  return changes?.map(({ added, removed, value }, order) => {
    const text = value.join('');
    if (added) return { order, change: 'added', text };
    return { order, change: removed ? 'removed' : 'none', text };
  });
}

/** Word by word; where that would take too long, line by line; and failing that, as a whole. */
export function compareWords(before: string, after: string): Passage[] {
  const whole: Passage[] = [
    { order: 0, change: 'removed', text: before },
    { order: 1, change: 'added', text: after },
  ];
  if (!before || !after) return whole.filter(({ text }) => text);
  return compareBy(WORDS, before, after) ?? compareBy(LINES, before, after) ?? whole;
}

/** Leaves out the middle of a long unchanged passage. */
export function abridge(text: string): string {
  if (text.length <= CONTEXT_LENGTH * 3) return text;
  const start = text.slice(0, CONTEXT_LENGTH).replace(/\s\S*$|\p{Surrogate}$/u, '');
  const end = text.slice(-CONTEXT_LENGTH).replace(/^\S*\s|^\p{Surrogate}/u, '');
  return `${start}\n[…]\n${end}`;
}
