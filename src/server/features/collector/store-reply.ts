import { isDeepStrictEqual } from 'node:util';
import type { Db } from '#server/platform/database/engine.ts';
import { exclusively } from '#server/platform/database/engine-of.ts';
import { fromJson, toJson } from '#server/platform/database/rows.ts';
import { derivedId } from '#server/platform/ids.ts';
import { inBatches } from '#server/platform/pacing.ts';
import { timestamp } from '#server/platform/time.ts';
import type { FollowUp, Parsed, ParsedItem } from '#server/sources/source-kind.ts';
import type { Fields } from '#shared/fields.ts';
import {
  findItem,
  findItems,
  finishWrites,
  recordAdvice,
  type StoredItem,
  type Write,
  writeItem,
} from '../feeds/index.ts';
import {
  findListings,
  type Listing,
  markListed,
  type NewListing,
  otherReportsOf,
  type Report,
  storeListings,
} from './listing-store.ts';
import { distinctClaims, keyByClaim } from './repeated-claims.ts';
import type { FeedRun } from './run.ts';
import { combineReports, findSameEarthquake } from './same-event.ts';
import { keyByPage } from './shared-pages.ts';
import type { FeedSource } from './source-store.ts';

/** About 10 ms of SQLite's time. */
const BATCH_SIZE = 25;

/** Stores a reply's usable items, and counts all of them. */
export async function storeParsed(
  run: FeedRun,
  parsed: Parsed,
  { part = null, isHistory = false }: { part?: string | null; isHistory?: boolean } = {},
): Promise<void> {
  const { source, tally, startedAt } = run;
  const { items } = parsed;
  const usable = items.filter((item) => !item.problem);
  const problems = items.flatMap(({ problem }, index) => (problem ? [`Item ${index + 1}: ${problem}`] : []));
  tally.read += items.length;
  tally.skipped += problems.length;
  tally.warnings = [...tally.warnings, ...parsed.warnings, ...problems];

  const distinct = source.collection === 'ransomlook_news' ? distinctClaims(usable) : firstOfEachKey(usable);
  const origin = { source, listedAt: startedAt, part, wholeReply: distinct };
  const isFirst = source.lastSuccessAt === null && source.lastUploadAt === null;
  if (isFirst) await rememberFirstParts(run, parsed.parts ?? []);
  const isBacklog = isHistory || isFirst || (part !== null && (await isFirstPart(run, part)));
  for await (const batch of inBatches(distinct, BATCH_SIZE)) {
    const writes = await exclusively(run.platform.db, source.collection, async (trx) => {
      const listed = source.collection === 'travel_advice' ? await recordAdvice(trx, batch) : batch;
      const written = await storeBatch(trx, origin, listed);
      const old = written.filter((write) => isBacklog || isOnlyReadBetter(write));
      await finishWrites(trx, run.platform, source.collection, old, true);
      await finishWrites(
        trx,
        run.platform,
        source.collection,
        written.filter((write) => !old.includes(write)),
      );
      return written;
    });
    for (const { outcome } of writes) if (outcome !== 'unchanged') tally[outcome]++;
  }
}

/** The source says what it said before, and the item gains only what version 0.1.0 did not read. That is no news. */
function isOnlyReadBetter({ before, item }: Write): boolean {
  if (!before || 'countries' in before || 'warnings' in before) return false;
  const { countries: _countries, warnings: _warnings, lasting: _lasting, endedAt: _endedAt, ...rest } = item;
  return isDeepStrictEqual({ ...rest, country: null }, { ...before, country: null });
}

/** A first collection takes several runs if it has many parts, or if some of them fail. */
async function rememberFirstParts({ platform, source }: FeedRun, parts: FollowUp[]): Promise<void> {
  for await (const batch of inBatches(parts, 500)) {
    await platform.db
      .insertInto('first_parts')
      .values(batch.map(({ id }) => ({ sourceId: source.id, id })))
      .onConflict((conflict) => conflict.doNothing())
      .execute();
  }
}

async function isFirstPart({ platform, source }: FeedRun, id: string): Promise<boolean> {
  const parts = platform.db.selectFrom('first_parts').select('id');
  return (await parts.where((row) => row.and({ sourceId: source.id, id })).executeTakeFirst()) !== undefined;
}

function firstOfEachKey(items: ParsedItem[]): ParsedItem[] {
  const firsts = new Map<string, ParsedItem>();
  for (const item of items) if (!firsts.has(item.key)) firsts.set(item.key, item);
  return [...firsts.values()];
}

interface Origin {
  source: FeedSource;
  listedAt: string;
  part: string | null;
  wholeReply: ParsedItem[];
}

/** A parsed item with its keys hashed, so that they are short and can serve as ids. */
interface Listed {
  item: ParsedItem;
  key: string;
  superseded: string[];
  everyKey: string[];
}

/** Writes the items that are new, or have changed since this source last listed them. */
async function storeBatch(trx: Db, origin: Origin, items: ParsedItem[]): Promise<Write[]> {
  if (items.length === 0) return [];
  const { source, listedAt, part } = origin;
  const keyed = await (source.collection === 'ransomlook_news'
    ? keyByClaim(trx, items)
    : keyByPage(trx, origin, items));
  const batch = keyed.map(withHashedKeys);
  const everyKey = batch.flatMap((listed) => listed.everyKey);
  const listings = await findListings(trx, source.collection, everyKey);
  // An item outlives its listings when its source is deleted, and is then known only by its id.
  const storedIds = [...(await findItems(trx, source.collection, everyKey)).keys()];
  await markListed(trx, source.id, listedAt, { keys: batch.map(({ key }) => key) });

  const changed = new Map<string, NewListing>();
  const changedAt = timestamp();
  function remember(key: string, data: string | null, write: Write | undefined): void {
    const listing = { sourceId: source.id, key, data };
    changed.set(key, { ...listing, itemSeq: write?.seq ?? null, part, listedAt, changedAt });
    listings.push({ ...listing, itemId: write?.item.id ?? null });
  }

  const writes: Write[] = [];
  for (const listed of batch) {
    const report = { source: source.name, ...listed.item.fields };
    const data = toJson({ ...report, entryId: listed.item.entry?.id ?? undefined });
    const earlier = listings.filter(({ key }) => listed.everyKey.includes(key));
    if (needsNoWrite(earlier, { sourceId: source.id, key: listed.key, data })) continue;

    const id =
      (earlier.find(({ key }) => key === listed.key) ?? earlier[0])?.itemId ??
      storedIds.find((id) => listed.everyKey.includes(id));
    const stored = id
      ? await findItem(trx, source.collection, id)
      : await findSameEarthquake(trx, listed.item, report, origin.wholeReply);

    let write: Write | undefined;
    if (stored || !listed.item.onlyAmends) {
      const fields = await fieldsToStore(trx, source, { report, stored, earlier });
      write = await writeItem(trx, source.collection, { ...fields, id: listed.key }, stored);
      writes.push(write);
      remember(listed.key, data, write);
    }
    for (const key of listed.superseded) remember(key, null, write);
  }
  await storeListings(trx, [...changed.values()]);
  return writes;
}

function withHashedKeys(item: ParsedItem): Listed {
  const key = derivedId(item.key);
  const superseded = (item.supersedes ?? []).map(derivedId).filter((other) => other !== key);
  return { item, key, superseded, everyKey: [key, ...(item.aliases ?? []).map(derivedId), ...superseded] };
}

/** It is unchanged, or a later message has superseded it, or someone has deleted its item. */
function needsNoWrite(earlier: Listing[], now: Omit<Listing, 'itemId'>): boolean {
  return earlier.some(({ sourceId, key, data, itemId }) => {
    const isUnchanged = sourceId === now.sourceId && data === now.data;
    return itemId === null || (key === now.key && (isUnchanged || data === null));
  });
}

async function fieldsToStore(
  trx: Db,
  source: FeedSource,
  { report, stored, earlier }: { report: Fields; stored: StoredItem | undefined; earlier: Listing[] },
): Promise<Fields> {
  if (source.collection === 'scraped_events') {
    const others = stored ? await otherReportsOf(trx, stored.seq, source.id) : [];
    return combineReports([...others, report]);
  }
  const now = timestamp();
  // A publisher's local time, read as UTC, can lie ahead and would pin the item to the top of the table.
  const isAhead = typeof report.date === 'string' && report.date > now;
  // A story that two feeds carry stays with the first. That is this one if the item has the name that it last gave.
  const ownData = earlier.find(({ sourceId }) => sourceId === source.id)?.data;
  const isOwn = ownData && fromJson<Report>(ownData).source === stored?.item.source;
  const isShared = stored && !isOwn && earlier.some(({ sourceId }) => sourceId !== source.id);
  return {
    ...report,
    ...(isAhead && { date: stored?.item.date ?? now }),
    ...(isShared && { source: stored.item.source }),
  };
}
