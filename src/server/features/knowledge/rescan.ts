import type { Db } from '#server/platform/database/engine.ts';
import { exclusively } from '#server/platform/database/engine-of.ts';
import { noteChange, untilChanged } from '#server/platform/database/remembered.ts';
import { inBatches } from '#server/platform/pacing.ts';
import type { Pass } from '#server/platform/passes.ts';
import { SECOND } from '#server/platform/time.ts';
import { ARTICLE_COLLECTIONS, type ArticleCollection } from '#shared/articles/kinds.ts';
import { findLive } from '../articles/index.ts';
import { type ActorName, type ActorNames, MIN_NEEDLE_LENGTH } from './actor-names.ts';
import { EVERYONE, type KnownActors, knownActors } from './known-actors.ts';
import { scanOf } from './scan.ts';
import { articlesContaining, articlesScannedWith, relabelScans, staleArticles, storeScan } from './store.ts';

const BATCH_SIZE = 2;
const MARKED_PER_STEP = 200;

/** A run ends after this long, so that it never holds up a shutdown. The next one carries on. */
const RUN_MS = 2 * SECOND;

const namesOfLastRun = new WeakMap<Db, KnownActors>();

/** Reads articles again when the actor names have changed. */
export async function rescanArticles(db: Db): Promise<void> {
  const names = await knownActors(db, EVERYONE);
  const earlier = namesOfLastRun.get(db);
  namesOfLastRun.set(db, names);
  if (earlier && earlier.version !== names.version) await spareUnaffected(db, earlier, names);

  const endsAt = performance.now() + RUN_MS;
  for (const collection of ARTICLE_COLLECTIONS) await rescanCollection(db, collection, names, endsAt);
}

/** For a version that reads texts differently. It marks the scans as out of date, which `rescanArticles` notices. */
export function mentionsPass(collection: ArticleCollection): Pass<number> {
  return {
    name: `mentions of ${collection} without doubtful values`,
    lock: collection,
    async step(trx, after) {
      const rows = await trx
        .selectFrom('articles')
        .select('seq')
        .where('collection', '=', collection)
        .where('seq', '>', after ?? 0)
        .orderBy('seq')
        .limit(MARKED_PER_STEP)
        .execute();
      if (rows.length === 0) return undefined;
      const seqs = rows.map(({ seq }) => seq);
      await trx
        .updateTable('mention_scans')
        .set({ namesVersion: '' })
        .where('articleSeq', 'in', seqs)
        .execute();
      await noteChange(trx, collection);
      return seqs.at(-1);
    },
  };
}

/** An article that holds no piece of a changed name would read the same again, so its scan stands. */
async function spareUnaffected(db: Db, earlier: KnownActors, names: KnownActors): Promise<void> {
  const pieces = piecesOfChangedNames(earlier, names);
  if (!pieces) return;
  const affected = await articlesContaining(db, pieces);
  const unaffected = (await articlesScannedWith(db, earlier.version)).filter((seq) => !affected.has(seq));
  await relabelScans(db, unaffected, { from: earlier.version, to: names.version });

  // Another replica may have saved one of the names meanwhile, without knowing it yet.
  const late = [...(await articlesContaining(db, pieces))].filter((seq) => !affected.has(seq));
  await relabelScans(db, late, { from: names.version, to: earlier.version });
}

async function rescanCollection(
  db: Db,
  collection: ArticleCollection,
  names: KnownActors,
  endsAt: number,
): Promise<void> {
  const findStale = (): Promise<string[]> => staleArticles(db, collection, names.version);
  const hasStale = async (): Promise<boolean> => (await findStale()).length > 0;
  if (!(await untilChanged(db, collection, ['stale scans', names.version], hasStale))) return;

  for await (const ids of inBatches(await findStale(), BATCH_SIZE)) {
    if (performance.now() > endsAt) break;
    // Saves take the same lock, so newer text is never indexed as older.
    await exclusively(db, collection, async (trx) => {
      for (const id of ids) {
        const stored = await findLive(trx, collection, id);
        if (stored) await storeScan(trx, stored.seq, scanOf(collection, stored.article, names));
      }
    });
  }
  await noteChange(db, collection);
}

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
