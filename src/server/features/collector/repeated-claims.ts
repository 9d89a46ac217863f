import { type Db, fromJson } from '#server/platform/db.ts';
import { derivedId } from '#server/platform/ids.ts';
import { inSlices } from '#server/platform/pacing.ts';
import { DAY, SECOND } from '#server/platform/time.ts';
import type { ParsedItem } from '#server/sources/source-kind.ts';
import type { FeedCollection } from '#shared/feeds/kinds.ts';
import { type Fields, textAt } from '#shared/fields.ts';
import type { ItemWriter } from '../feeds/index.ts';
import { findListings, type Report } from './listing-store.ts';

/*
 * A ransomware claim has no id. It is parsed with a key of its group and victim, and the first claim to be
 * stored has that key. Others under the same two names are told apart by their dates.
 */

/** Groups post a victim again when a deadline passes or their site moves, up to a few months later. */
const REPOST_MS = 120 * DAY;
/** Groups often mask a victim's name, so different victims look alike: '*****', 'E??????', 'Undisclosed shipping firm' or '[Unknown]'. */
const MASKS = [
  /[*•█]|[?#_]{2}|^[^\p{L}\p{N}]+$|^x{3}[x ]*$/iu,
  /\b(undisclosed|unnamed|redacted)\b|\b(unknown|hidden) (name|company|victim)\b/i,
  /^\W?(unknown|hidden|confidential|n\/a|tb[ad])\W?$/i,
];

interface Claim extends ParsedItem {
  /** How many posts with the same mask and second come before it in its reply. */
  twin?: number;
}

/** Reduces a whole reply to one item for each claim, leaving reposts out. */
export async function distinctClaims(items: ParsedItem[]): Promise<Claim[]> {
  const twins = new Map<string, number>();
  const kept = new Map<string, ParsedItem>();
  const claims: Claim[] = [];
  for await (const item of inSlices(items)) {
    const key = datedKey(item);
    if (isMasked(item)) {
      const twin = twins.get(key) ?? 0;
      twins.set(key, twin + 1);
      claims.push({ ...item, twin });
    } else if (!kept.has(key) && !keysOf(item).some((near) => isSameClaim(item, kept.get(near)?.fields))) {
      kept.set(key, item);
      // An undated post is a repost of any other.
      if (!kept.has(item.key)) kept.set(item.key, item);
      claims.push(item);
    }
  }
  return claims;
}

/** Gives each claim the key under which it is stored, or a free one. */
export async function keyByClaim(
  trx: Db,
  items: ItemWriter,
  collection: FeedCollection,
  claims: Claim[],
): Promise<ParsedItem[]> {
  const held = await claimsHeld(trx, items, collection, claims.flatMap(keysOf));
  return claims.map((claim) => {
    const own = datedKey(claim);
    const same = held.has(own) ? own : keysOf(claim).find((key) => isSameClaim(claim, held.get(key)));
    const key = same ?? (claim.twin || held.has(claim.key) ? own : claim.key);
    held.set(key, claim.fields);
    return { ...claim, key };
  });
}

/** The stored claims, by key. A deleted item has only its listing left, and the item of a deleted source has none. */
async function claimsHeld(
  trx: Db,
  items: ItemWriter,
  collection: FeedCollection,
  keys: string[],
): Promise<Map<string, Fields>> {
  const ids = keys.map(derivedId);
  const byId = new Map<string, Fields>(await items.find(ids));
  for (const { key, data } of await findListings(trx, collection, ids)) {
    if (data) byId.set(key, fromJson<Report>(data));
  }
  return new Map(
    keys.flatMap((key, index) => {
      const fields = byId.get(ids[index] ?? '');
      return fields ? [[key, fields]] : [];
    }),
  );
}

/** Every key that the same claim could have been given. */
function keysOf(claim: Claim): string[] {
  if (claim.twin) return [datedKey(claim)];
  const steps = isMasked(claim) ? [0] : [0, -1, 1];
  return [...steps.map((step) => datedKey(claim, step)), claim.key];
}

/** Time is cut into periods so short that two posts in one are the same claim. `step` moves to a neighbouring one. */
function datedKey(claim: Claim, step = 0): string {
  const period = Math.floor(timeOf(claim.fields) / (isMasked(claim) ? SECOND : REPOST_MS)) + step;
  return [claim.key, Number.isNaN(period) ? 'undated' : period, claim.twin ?? 0].join('\n');
}

function isSameClaim(claim: Claim, other: Fields | undefined): boolean {
  if (!other) return false;
  // RansomLook's RSS feed leaves out the fractions of a second that its API gives.
  if (isMasked(claim))
    return datedKey(claim) === datedKey({ ...claim, fields: { ...claim.fields, date: other.date } });
  const apartMs = Math.abs(timeOf(claim.fields) - timeOf(other));
  return Number.isNaN(apartMs) || apartMs <= REPOST_MS;
}

function isMasked({ fields }: ParsedItem): boolean {
  return MASKS.some((mask) => mask.test(textAt(fields, 'victim')));
}

function timeOf(fields: Fields): number {
  return Date.parse(textAt(fields, 'date'));
}
