import { audit } from '#server/platform/audit.ts';
import { type Db, exclusively } from '#server/platform/db.ts';
import { describeBulk } from '#server/platform/edits/describe.ts';
import type { Platform } from '#server/platform/platform.ts';
import { Refusal } from '#server/platform/refusal.ts';
import { timestamp } from '#server/platform/time.ts';
import { readOpml, writeOpml } from '#server/sources/opml.ts';
import type { ImportResult } from '#shared/api/imports.ts';
import type { NewsCollection } from '#shared/feeds/kinds.ts';
import { explained } from './run.ts';
import { fillsFeed, insertSource, listSources, SOURCES_LOCK } from './source-store.ts';

const MAX_FEEDS = 2000;

/** `collection` is for the feeds that the file doesn't place. A feed whose address is there already is left as it is. */
export async function importOpml(
  { db, log }: Platform,
  file: Uint8Array,
  options: { collection: NewsCollection; dryRun: boolean },
): Promise<ImportResult> {
  let feeds: ReturnType<typeof readOpml>;
  try {
    feeds = readOpml(file);
  } catch (cause) {
    throw new Refusal('invalid', explained(cause, log).message);
  }
  if (feeds.length > MAX_FEEDS) throw new Refusal('too-large', `The file has more than ${MAX_FEEDS} feeds.`);

  return exclusively(db, SOURCES_LOCK, async (trx) => {
    const known = new Set((await listSources(trx)).flatMap(({ url }) => (url ? [new URL(url).href] : [])));
    const result: ImportResult = { added: 0, updated: 0, problems: [] };
    const names: string[] = [];
    for (const { name, url, collection, row, problem } of feeds) {
      if (problem) result.problems.push({ row, message: problem });
      if (problem || known.has(new URL(url).href)) continue;
      known.add(new URL(url).href);
      result.added++;
      names.push(name);
      const source = { name, url, kind: 'rss', collection: collection ?? options.collection };
      if (!options.dryRun) await insertSource(trx, source, timestamp());
    }
    if (!options.dryRun) {
      const target = describeBulk({ added: result.added, refused: result.problems.length }, names);
      await audit(trx, { area: 'import', action: 'Imported sources from OPML', target });
    }
    return result;
  });
}

export async function exportOpml(db: Db): Promise<string> {
  const sources = await listSources(db);
  return writeOpml(
    sources
      .filter(fillsFeed)
      .flatMap(({ kind, name, url, collection }) =>
        kind === 'rss' && url ? [{ name, url, collection }] : [],
      ),
  );
}
