import { type Place, placeIn, type Reading } from './reading.ts';

/*
 * A hash may be wrapped over lines, and two MD5s on two lines look just like one wrapped SHA-256. What tells them apart
 * is a label, the pieces' lengths and number, and whether the first piece starts in the middle of a sentence.
 */

/** Runs of hexadecimal digits with only a line break, or only a space, between one and the next. */
interface Block {
  pieces: string[];
  start: number;
  end: number;
  isWrapped: boolean;
}

const TYPES = new Map<number, Reading['type']>([
  [32, 'md5'],
  [40, 'sha1'],
  [64, 'sha256'],
]);
const LONGEST = 128;

const PIECE = /(?<![a-z\d])[a-f\d]+(?![a-z\d])/gi;
const LINE_BREAK = /^-?[ \t]*\\?(?:\r?\n|<br ?\/?>)[ \t>]*$/;
const LABEL = /(?<![a-z])(?:sha[- _]?(?:512|384|256|224|2|1)|md5|imphash|ja3s?|ntlm)(?!\d)/gi;
const LABELLED_LENGTHS: Record<string, number> = { 512: 128, 384: 96, 256: 64, 224: 56, 2: 64, 1: 40 };
/** A label also holds for the next row of its table or list, but not past a heading or a paragraph. */
const NEXT_ROW = /^(?!.*hash)[^:#]{0,100}$/is;

const UNCLEAR = 'These pieces may be one hash that was wrapped, or separate values.';
const TOO_SHORT = 'Its label calls for a longer hash, so it may be a piece of one.';

/** Gives the hashes of one block after another. */
export function* readHashes(text: string): Generator<Reading[]> {
  let [label, lastEnd] = [0, 0];
  for (const block of blocksIn(text)) {
    const between = text.slice(Math.max(lastEnd, block.start - 200), block.start);
    const place = placeIn(text, block.start, block.end);
    label = labelOf(between, place.after) ?? (NEXT_ROW.test(between) ? label : 0);
    const readings = readBlock(block, label, place);
    // If a hash of the labelled length fits on one line, shorter values after it are other hashes, not wrapped pieces.
    if (block.pieces.some(({ length }) => length === label)) label = label === 32 ? label : 0;
    lastEnd = block.end;
    yield readings;
  }
}

function* blocksIn(text: string): Generator<Block> {
  const isLong = ({ pieces }: Block): boolean => pieces.some(({ length }) => length >= 10);
  let last: Block | undefined;
  for (const { 0: piece, index: start } of text.matchAll(PIECE)) {
    const end = start + piece.length;
    const gap = last && start - last.end < 200 ? text.slice(last.end, start) : '';
    const isWrapped = LINE_BREAK.test(gap);
    // A PDF's line break is often pasted as a space or an empty line. The lengths rule out words such as 'a'.
    const isSpaced =
      /^(?: |\r?\n\r?\n)$/.test(gap) && piece.length >= 8 && (last?.pieces[0]?.length ?? 0) >= 16;
    const isLabelsEnd =
      last?.pieces.length === 1 && /sha[- _]\d+$/i.test(text.slice(Math.max(0, last.end - 7), last.end));
    if (
      last &&
      !isLabelsEnd &&
      (isWrapped || isSpaced) &&
      (last.pieces.length === 1 || last.isWrapped === isWrapped)
    ) {
      last.pieces.push(piece);
      Object.assign(last, { end, isWrapped });
    } else {
      if (last && isLong(last)) yield last;
      last = { pieces: [piece], start, end, isWrapped: false };
    }
  }
  if (last && isLong(last)) yield last;
}

/** The hash length that the nearest label implies: 0 if it names several kinds, undefined if there is no label. */
function labelOf(before: string, after: string): number | undefined {
  const following = /^ ?\(([\w -]{3,8})\)/.exec(after)?.[1];
  const sentence = before.split(/[a-z]{2}[.!?] /).at(-1) ?? '';
  const line = [following, ...sentence.split('\n').reverse()].find((each) => each?.match(LABEL));
  if (!line) return undefined;
  const lengths = (line.match(LABEL) ?? []).map(
    (name) => LABELLED_LENGTHS[/^sha\D?(\d+)/i.exec(name)?.[1] ?? ''] ?? 32,
  );
  return new Set(lengths).size === 1 ? lengths[0] : 0;
}

function readBlock(block: Block, label: number, place: Place): Reading[] {
  const { pieces } = block;
  const readings: Reading[] = [];
  const canPair = pieces.length % 2 === 0 && pieces.every(({ length }) => length <= 32);
  for (let at = 0; at < pieces.length; ) {
    const parts = partsAt(pieces, at, label);
    const whole = parts.join('');
    const verdict = parts.length > 1 ? verdictOn(parts, { ...block, canPair }, label, place) : 'apart';
    if (verdict === 'apart') {
      const [piece = ''] = parts;
      readings.push(...hash(piece, piece.length < label ? TOO_SHORT : undefined));
    } else if (verdict === 'joined') {
      readings.push(...hash(whole));
    } else {
      readings.push(...[whole, ...parts].flatMap((value) => hash(value, UNCLEAR)));
    }
    at += verdict === 'apart' ? 1 : parts.length;
  }
  return readings;
}

/** The pieces from `at` on that add up to a hash, by preference to the labelled kind. Just the one piece if none do. */
function partsAt(pieces: string[], at: number, label: number): string[] {
  const sums = new Map<number, string[]>();
  let length = 0;
  for (const [index, piece] of pieces.slice(at, at + 8).entries()) {
    length += piece.length;
    if (length > LONGEST) break;
    sums.set(length, pieces.slice(at, at + index + 1));
  }
  return sums.get(label) ?? sums.get(64) ?? sums.get(40) ?? sums.get(32) ?? pieces.slice(at, at + 1);
}

function verdictOn(
  parts: string[],
  block: Block & { canPair: boolean },
  label: number,
  place: Place,
): 'joined' | 'apart' | 'unclear' {
  const { pieces, isWrapped, canPair } = block;
  const [first = '', ...others] = parts;
  const isEven = others.every(({ length }) => length === first.length);
  if (parts.join('').length === label) {
    const leavesOneOver =
      isEven && pieces.length % parts.length > 0 && pieces[0]?.length === pieces.at(-1)?.length;
    return leavesOneOver ? 'unclear' : 'joined';
  }
  if (!parts.some(({ length }) => TYPES.has(length)))
    return isWrapped && !isEven && !/^\d+$/.test(first) ? 'joined' : 'unclear';

  // At least one piece has the length of a whole hash. A number beside it is a size or a date.
  if (!isWrapped || !TYPES.has(first.length) || others.some((piece) => /^\d+$/.test(piece))) return 'apart';
  if (!isEven) return 'joined';
  if (pieces.length > 2) return canPair ? 'unclear' : 'apart';
  return introducesOne(place.before.slice(-40)) ? 'joined' : 'unclear';
}

/** Whether the text introduces one hash and not a list. Lists start on a new line, or after a plural such as 'hashes'. */
function introducesOne(before: string): boolean {
  if (/(?:\b(?:hashes|samples|files|iocs|indicators|are|were)|[a-z]{3}s\**:)\W*$/i.test(before)) return false;
  return /\b(?:hash|checksum|digest)(?: is)?\W*$/i.test(before) || /[^\s>][ \t]*$/.test(before);
}

function hash(digits: string, doubt?: string): Reading[] {
  const type = TYPES.get(digits.length);
  if (!type || /^\d+$/.test(digits)) return [];
  return [{ type, value: digits.toLowerCase(), ...(doubt && { doubt }) }];
}
