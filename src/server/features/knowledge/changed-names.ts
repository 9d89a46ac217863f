import { type ActorName, type ActorNames, MIN_NEEDLE_LENGTH } from './actor-names.ts';

/** With more, so many articles hold one that the index saves nothing. */
const MAX_PIECES = 400;
const USUAL_PIECE_LENGTH = 4;

/**
 * Texts of which an article holds at least one, if it names an actor that is new, gone or known differently.
 * Null when the substring index can't narrow the articles down.
 */
export function piecesOfChangedNames(before: ActorNames, after: ActorNames): string[] | null {
  const pieces = new Set<string>();
  for (const key of new Set([...before.byKey.keys(), ...after.byKey.keys()])) {
    const [was, is] = [before.byKey.get(key), after.byKey.get(key)];
    if (was?.name === is?.name && was?.obscure === is?.obscure && isListed(was) === isListed(is)) continue;
    for (const piece of piecesOf(key, (is ?? was)?.name ?? '')) pieces.add(piece);
  }
  const isNarrow =
    pieces.size <= MAX_PIECES && [...pieces].every((piece) => piece.length >= MIN_NEEDLE_LENGTH);
  return isNarrow ? [...pieces] : null;
}

function isListed(name: ActorName | undefined): boolean {
  return Boolean(name?.entries.length);
}

/**
 * People write 'blackbasta' as 'Black Basta', so the key is cut into more pieces than they would put gaps in it.
 * Wherever the gaps fall, one piece stays whole.
 */
function piecesOf(key: string, name: string): string[] {
  const letters = [...key];
  const words = name.match(/[\p{L}\p{N}\p{M}]+/gu)?.length ?? 1;
  const count = Math.max(2, words, Math.floor(letters.length / USUAL_PIECE_LENGTH));
  const cutAt = (index: number): number => (index * letters.length) / count;
  return Array.from({ length: count }, (_, index) =>
    letters.slice(Math.floor(cutAt(index)), Math.ceil(cutAt(index + 1))).join(''),
  );
}
