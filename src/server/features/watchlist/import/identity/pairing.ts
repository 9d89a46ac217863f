import { inSlices } from '#server/platform/pacing.ts';
import type { Gazetteer } from '#server/platform/places/gazetteer.ts';
import type { Fields } from '#shared/fields.ts';
import type { Draft } from '../layouts/layout.ts';

/** A row is compared with no more stored watches than this, so that 100,000 sites called "Store" take linear time. */
const MOST_COMPARED = 25;

export type Stored = Fields & { id: string };

export interface Circumstances {
  gazetteer: Gazetteer;
  /** The share of the rows that are stored just as they are. It is high in a list that was imported before. */
  shareKnown: number;
}

/** One way in which a row can resemble a stored watch. */
export interface Likeness {
  /** A row and a watch are compared only if they share a key. */
  keysOf(watch: Fields): string[];
  holds?(draft: Draft, stored: Stored, circumstances: Circumstances): boolean;
  /** With a doubt the user is asked. It says why, and what a row becomes if nobody answers. */
  doubt?(draft: Draft, stored: Stored): Doubt;
  /** Of several such watches, the first will do. */
  takesFirst?: boolean;
  /** The row's name replaces the stored one. Otherwise "ACME" finds "Acme", and is no reason to respell it. */
  renames?: boolean;
  /** The row changes so much that the user is told what it replaces. */
  warns?: boolean;
}

interface Doubt {
  reason: string;
  unanswered: 'add' | 'skip';
}

export interface Question extends Doubt {
  candidates: Stored[];
}

export interface Pair extends Pick<Likeness, 'renames' | 'warns'> {
  before: Stored;
}

/** A draft that is in neither is new. */
export interface Pairing extends Circumstances {
  pairs: Map<Draft, Pair>;
  questions: Map<Draft, Question>;
  /** The stored watches that no row is, or may be. */
  unclaimed: Set<Stored>;
}

/** A row that differs much from each candidate is likelier to be new than one that nearly equals several. */
function doubtAmongSeveral({ warns }: Likeness): Doubt {
  return { reason: 'Several rows or watches are this much alike.', unanswered: warns ? 'add' : 'skip' };
}

/**
 * Finds the stored watch of each row: by its ID, and then by each likeness in turn, the closest first.
 * All rows try one likeness before any tries the next, so their order makes no difference.
 */
export async function pairUp(
  drafts: Draft[],
  stored: Stored[],
  likenesses: Likeness[],
  gazetteer: Gazetteer,
): Promise<Pairing> {
  const pairing: Pairing = {
    gazetteer,
    shareKnown: 0,
    pairs: new Map(),
    questions: new Map(),
    unclaimed: new Set(),
  };
  const { pairs, questions, unclaimed } = pairing;
  const byId = new Map<string, Stored>();
  for await (const watch of inSlices(stored)) {
    unclaimed.add(watch);
    byId.set(watch.id, watch);
  }
  for await (const draft of inSlices(drafts)) {
    const before = byId.get(draft.cells.id ?? '');
    if (before && unclaimed.delete(before)) pairs.set(draft, { before, renames: true });
  }

  const doubted = new Set<Stored>();
  for (const likeness of likenesses) {
    const open = drafts.filter((draft) => !pairs.has(draft) && !questions.has(draft));
    if (open.length === 0 || unclaimed.size === 0) break;
    const found = await candidatesOf(open, unclaimed, likeness, pairing);
    const claims = new Map<Stored, number>();
    for await (const { candidates } of inSlices(found))
      for (const watch of candidates) claims.set(watch, (claims.get(watch) ?? 0) + 1);

    for await (const { draft, candidates, isCrowded } of inSlices(found)) {
      const before = likeness.takesFirst ? candidates.find((watch) => unclaimed.has(watch)) : candidates[0];
      if (!before) continue;
      const isOnly = candidates.length === 1 && claims.get(before) === 1 && !isCrowded;
      if (!likeness.doubt && (isOnly || likeness.takesFirst)) {
        pairs.set(draft, { before, renames: likeness.renames, warns: likeness.warns });
        unclaimed.delete(before);
        continue;
      }
      questions.set(draft, {
        ...(likeness.doubt?.(draft, before) ?? doubtAmongSeveral(likeness)),
        candidates,
      });
      // A watch that a close likeness left undecided must not be paired by a looser one.
      for (const watch of candidates) likeness.doubt ? doubted.add(watch) : unclaimed.delete(watch);
    }
    if (likeness === likenesses[0]) pairing.shareKnown = pairs.size / drafts.length;
  }
  for (const watch of doubted) unclaimed.delete(watch);
  return pairing;
}

interface Found {
  draft: Draft;
  candidates: Stored[];
  /** True if there may be more candidates. */
  isCrowded: boolean;
}

async function candidatesOf(
  drafts: Draft[],
  stored: Iterable<Stored>,
  { keysOf, holds }: Likeness,
  circumstances: Circumstances,
): Promise<Found[]> {
  const byKey = await groupBy(stored, keysOf);
  const found: Found[] = [];
  for await (const draft of inSlices(drafts)) {
    const groups = keysOf(draft.fields).map((key) => byKey.get(key) ?? []);
    const compared = new Set(groups.flatMap((group) => group.slice(0, MOST_COMPARED)));
    const candidates = [...compared].filter((watch) => holds?.(draft, watch, circumstances) ?? true);
    const isCrowded = groups.some(({ length }) => length > MOST_COMPARED);
    if (candidates.length > 0) found.push({ draft, candidates, isCrowded });
  }
  return found;
}

/** An item is in the group of each of its keys. */
export async function groupBy<Item>(
  items: Iterable<Item>,
  keysOf: (item: Item) => string[],
): Promise<Map<string, Item[]>> {
  const groups = new Map<string, Item[]>();
  for await (const item of inSlices(items)) {
    for (const key of new Set(keysOf(item))) {
      const group = groups.get(key);
      if (group) group.push(item);
      else groups.set(key, [item]);
    }
  }
  return groups;
}
