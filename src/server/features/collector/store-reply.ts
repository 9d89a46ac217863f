import { isDeepStrictEqual } from 'node:util';
import { type Db, fromJson, keepStored, toJson } from '#server/platform/db.ts';
import { derivedId } from '#server/platform/ids.ts';
import { inBatches, inSlices } from '#server/platform/pacing.ts';
import { timestamp } from '#server/platform/time.ts';
import type { FollowUp, Parsed, ParsedItem } from '#server/sources/source-kind.ts';
import { FEED_KINDS } from '#shared/feeds/kinds.ts';
import type { Fields } from '#shared/fields.ts';
import { firstOfEach } from '#shared/lists.ts';
import { changeFeed, type ItemWriter, recordAdvice, type Write } from '../feeds/index.ts';
import {
  findListings,
  type Listing,
  markListed,
  otherReportsOf,
  type Report,
  storeListings,
} from './listing-store.ts';
import { distinctClaims, keyByClaim } from './repeated-claims.ts';
import { type FeedRun, throwIfStopping } from './run.ts';
import { combineReports, findSameEarthquake } from './same-event.ts';
import { keyByPage } from './shared-pages.ts';
import type { FeedSource } from './source-store.ts';

/** Items in one transaction. Other writers wait for it, and each of its steps takes a few milliseconds. */
const BATCH_SIZE = 50;

/** Stores a reply's usable items, and counts all of them. */
export async function storeParsed(
  run: FeedRun,
  parsed: Parsed,
  { part = null, isHistory = false }: { part?: string | null; isHistory?: boolean } = {},
): Promise<void> {
  const { source, tally, startedAt } = run;
  const { items } = parsed;
  const usable = items
    .filter((item) => !item.problem)
    .map((item) => (source.titlesOnly ? { ...item, body: undefined, reasons: undefined } : item));
  const problems = items.flatMap(({ problem }, index) => (problem ? [`Item ${index + 1}: ${problem}`] : []));
  tally.read += items.length;
  tally.skipped += problems.length;
  tally.warnings = [...tally.warnings, ...parsed.warnings, ...problems];

  const { shape, statesAdvice } = FEED_KINDS[source.collection];
  const distinct = shape === 'victim' ? await distinctClaims(usable) : firstOfEach(usable, ({ key }) => key);
  const origin = { source, listedAt: startedAt, part, wholeReply: distinct };
  const isFirst = source.lastSuccessAt === null && source.lastUploadAt === null;
  if (isFirst) await rememberFirstParts(run, parsed.parts ?? []);
  const isBacklog = isHistory || isFirst || (part !== null && (await isFirstPart(run, part)));
  const options = {
    isBacklog: (write: Write) => isBacklog || onlyGainsSummary(write) || isOnlyReadBetter(write),
  };
  for await (const batch of inBatches(distinct, BATCH_SIZE)) {
    throwIfStopping(run);
    const writes = await changeFeed(run.portal, source.collection, options, async (trx, writer) =>
      storeBatch(trx, writer, origin, statesAdvice ? await recordAdvice(trx, batch) : batch),
    );
    for (const { outcome } of writes) if (outcome !== 'unchanged') tally[outcome]++;
  }
  if (statesAdvice) await run.portal.onAdviceStored(distinct.flatMap(({ advice }) => advice?.country ?? []));
}

/** It was stored without one: before an upgrade, or while its source was set to titles only. */
function onlyGainsSummary({ before, item }: Write): boolean {
  return (
    before !== undefined &&
    !before.summary &&
    isDeepStrictEqual({ ...before, summary: '' }, { ...item, summary: '' })
  );
}

/** The source says what it said before, and the item gains only what version 0.1.0 did not read. That is not news. */
function isOnlyReadBetter({ before, item }: Write): boolean {
  if (!before || 'countries' in before || 'warnings' in before || 'summary' in before) return false;
  const {
    countries: _countries,
    warnings: _warnings,
    lasting: _lasting,
    endedAt: _endedAt,
    summary: _summary,
    ...rest
  } = item;
  return isDeepStrictEqual({ ...rest, country: null }, { ...before, country: null });
}

/** A first collection takes several runs if it has many parts, or if some of them fail. */
async function rememberFirstParts({ portal, source }: FeedRun, parts: FollowUp[]): Promise<void> {
  for await (const batch of inBatches(parts, 500)) {
    await portal.db
      .insertInto('first_parts')
      .values(batch.map(({ id }) => ({ sourceId: source.id, id })))
      .onConflict(keepStored)
      .execute();
  }
}

async function isFirstPart({ portal, source }: FeedRun, id: string): Promise<boolean> {
  const parts = portal.db.selectFrom('first_parts').select('id');
  return (await parts.where((row) => row.and({ sourceId: source.id, id })).executeTakeFirst()) !== undefined;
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
async function storeBatch(
  trx: Db,
  writer: ItemWriter,
  origin: Origin,
  items: ParsedItem[],
): Promise<Write[]> {
  if (items.length === 0) return [];
  const { source, listedAt, part } = origin;
  const keyed = await (FEED_KINDS[source.collection].shape === 'victim'
    ? keyByClaim(trx, writer, source.collection, items)
    : keyByPage(trx, origin, items));
  const batch = keyed.map(withHashedKeys);
  const everyKey = batch.flatMap((listed) => listed.everyKey);
  const listings = await findListings(trx, source.collection, everyKey);
  // An item outlives its listings when its source is deleted, and is then known only by its id.
  const storedIds = [...(await writer.find(everyKey)).keys()];
  await markListed(trx, source.id, listedAt, { keys: batch.map(({ key }) => key) });

  const changed = new Map<string, Listing>();
  function remember(key: string, data: string | null, write: Write | undefined): void {
    const listing = { sourceId: source.id, key, data, itemId: write?.item.id ?? null };
    changed.set(key, listing);
    listings.push(listing);
  }

  const writes: Write[] = [];
  for await (const listed of inSlices(batch)) {
    const report = { source: source.name, ...listed.item.fields };
    const { entry, body } = listed.item;
    const data = toJson({
      ...report,
      entryId: entry?.id ?? undefined,
      bodyDigest: body && derivedId(toJson(body)),
    });
    const earlier = listings.filter(({ key }) => listed.everyKey.includes(key));
    if (needsNoWrite(earlier, { sourceId: source.id, key: listed.key, data })) continue;

    const storedId =
      (earlier.find(({ key }) => key === listed.key) ?? earlier[0])?.itemId ??
      storedIds.find((id) => listed.everyKey.includes(id)) ??
      (await findSameEarthquake(trx, writer, listed.item, report, origin.wholeReply));

    let write: Write | undefined;
    if (storedId || !listed.item.onlyAmends) {
      const id = storedId ?? listed.key;
      const stored = (await writer.find([id])).get(id);
      const fields =
        FEED_KINDS[source.collection].shape === 'event'
          ? combineReports([...(await otherReportsOf(trx, writer.seqOf(id), source.id)), report])
          : storyFields(source, report, stored, earlier);
      // An item keeps its texts when a feed stops giving them, and those of the first feed that carries it.
      const takesBody = body && (fields.source === report.source || !stored?.summary);
      write = await (takesBody
        ? writer.put({ ...fields, summary: body.summary || undefined, id }, body.wholeText)
        : writer.put({ ...fields, id }));
      writes.push(write);
      remember(listed.key, data, write);
    }
    for (const key of listed.superseded) remember(key, null, write);
  }

  await writer.flush();
  const times = { part, listedAt, changedAt: timestamp() };
  await storeListings(
    trx,
    [...changed.values()].map(({ itemId, ...listing }) => ({
      ...listing,
      ...times,
      itemSeq: itemId === null ? null : writer.seqOf(itemId),
    })),
  );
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

function storyFields(
  source: FeedSource,
  report: Fields,
  stored: Fields | undefined,
  earlier: Listing[],
): Fields {
  const now = timestamp();
  // A publisher's local time, read as UTC, can lie ahead and would pin the item to the top of the table.
  const isAhead = typeof report.date === 'string' && report.date > now;
  // A story that two feeds carry keeps the first one's name. This source was first if the item has the name in its listing.
  const ownData = earlier.find(({ sourceId }) => sourceId === source.id)?.data;
  const isOwn = ownData && fromJson<Report>(ownData).source === stored?.source;
  const isShared = stored && !isOwn && earlier.some(({ sourceId }) => sourceId !== source.id);
  return {
    ...report,
    ...(isAhead && { date: stored?.date ?? now }),
    ...(isShared && { source: stored.source }),
  };
}
