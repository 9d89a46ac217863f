export interface Piece {
  /** Where it begins in the text. */
  start: number;
  text: string;
}

const PIECE_LENGTH = 8000;
const LONGEST_PARSED = 100_000;
const MOST_MARKS = 5000;
const DEEP_NESTING = /^(?:[ \t]*(?:>|[-*+][ \t]|\d+[.)][ \t])){16}|^[ \t]{80,}[-*+>\d]|[*_[]{200}/m;

/** Cuts a long text at blank lines outside code blocks, so that each part is parsed on its own. */
export function piecesOf(typed: string): Piece[] {
  const text = typed.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n');
  const pieces: Piece[] = [];
  let start = 0;
  let inCode = false;
  for (const { 0: found, index } of text.matchAll(/^[ \t]*```[^`\n]*`*$|\n\n(?=\S)/gm)) {
    if (found !== '\n\n') {
      inCode = !inCode;
    } else if (!inCode && index - start >= PIECE_LENGTH) {
      pieces.push({ start, text: text.slice(start, index) });
      start = index + found.length;
    }
  }
  return [...pieces, { start, text: text.slice(start) }];
}

/** False for a text with no formatting, and for one on which the parser, which isn't linear, would stall. */
export function isWorthParsing(text: string): boolean {
  if (text.length > LONGEST_PARSED || DEEP_NESTING.test(text)) return false;
  const marks = text.match(/[*_`\]]|~~|^[ \t]*(?:[-#>|:]|\d+[.)])/gm)?.length ?? 0;
  return marks > 0 && marks <= MOST_MARKS;
}
