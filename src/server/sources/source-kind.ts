import type { Advice } from '#shared/api/advice.ts';
import type { Credit } from '#shared/api/feeds.ts';
import type { FeedCollection } from '#shared/feeds/kinds.ts';
import type { Fields } from '#shared/fields.ts';
import type { ReferenceSet } from './reference-set.ts';

/** What an address answered. */
export interface Reply {
  body: Uint8Array;
  contentType: string | null;
  /** The address after redirects: the base for relative links. */
  url: string;
}

/** An entry is stored under `pageKey`, or under `ownKey` once other entries have linked to the same page. */
export interface EntryKeys {
  pageKey: string;
  ownKey: string;
  /** The publisher's id, if it says more than the link does. */
  id: string | null;
}

/** What a news item says beyond its title, as plain text. */
export interface Body {
  summary: string;
  /** Null when the summary is all of it. */
  wholeText: string | null;
}

export interface ParsedItem {
  /** The item's identity in its collection, the same on every poll and in every source that lists it. */
  key: string;
  /** Other keys by which the item may be stored already. */
  aliases?: string[];
  /** For an entry of a feed that links to a page. `key` is one of its two keys, as far as this reply can tell. */
  entry?: EntryKeys;
  /** Keys of earlier messages that this one replaces. It takes over their item, and they are ignored from then on. */
  supersedes?: string[];
  /** It only changes an item that is stored already, as a cancellation does. */
  onlyAmends?: boolean;
  /** The travel advice level that the item states. */
  advice?: Advice;
  /** Why the government advises so, in its own words. Like the body, it is not stored from a source of titles only. */
  reasons?: string[];
  /** The document, in the API's field names. Dates are ISO 8601 in UTC. */
  fields: Fields;
  /** It is apart from the fields, because a source that is set to titles only stores none of it. */
  body?: Body;
  /** Shown in a preview and never stored. */
  previewOnly?: Fields;
  /** Why the item can't be stored. A preview shows it; a run skips and counts it. */
  problem?: string;
}

export interface Parsed {
  /** In the source's order, incomplete ones included. */
  items: ParsedItem[];
  warnings: string[];
  /** For a reply that is only an index: where its items are. The run fails if none of them can be read. */
  parts?: FollowUp[];
}

/** A request beyond the source's own address, such as a month of history. Its failure is only a warning. */
export interface FollowUp {
  /** Once a follow-up with this id has succeeded, it is not requested again. */
  id: string;
  url: string;
  /** Its items are old, so they notify nobody. */
  isHistory?: boolean;
  /** It may be named before it exists, so a 404 only means "not yet". */
  mayBeLate?: boolean;
}

/** One upstream format. It touches no network, database or clock. */
export interface SourceKind {
  label: string;
  /** Where its items go. Null when each source of the kind chooses a news collection. */
  collection: FeedCollection | null;
  /** Null when each source is credited by its own name. */
  credit: Credit | null;
  intervalMinutes: number;
  /** After this long with nothing new, a source of the kind is stale. 14 unless given. */
  quietDays?: number;
  /** A list of up to this many items may rightly be empty the next time. Without it, an emptied list is a fault. */
  mayEmptyFrom?: number;
  /** The `source` that `parse` gives every item. Without it, items take the name that an admin gave the source. */
  itemSource?: string;
  /** The pause between follow-ups, for a host that limits the rate. */
  pauseMs?: number;
  /** Opens an archive before `parse` reads it. It may throw `UnreadableReply`. */
  unpack?(body: Uint8Array): Promise<Uint8Array>;
  /** Throws `UnreadableReply`, and nothing else, when the reply as a whole can't be used. */
  parse(reply: Reply): Parsed;
  /** Their replies go to `parse` too. `createdAt` is when the source was added. */
  followUps?(source: { url: string; createdAt: string }, listed: ParsedItem[]): FollowUp[];
}

/** A format of reference data, of which each reply is one whole set. */
export interface ReferenceSourceKind
  extends Pick<
    SourceKind,
    'label' | 'credit' | 'intervalMinutes' | 'quietDays' | 'mayEmptyFrom' | 'itemSource'
  > {
  collection: 'reference';
  /** It throws `UnreadableReply` when the reply can't be used, and so may the reading of its rows. */
  parse(reply: Reply): ReferenceSet;
}

/** The message is shown to admins, so it says in plain words what is wrong. */
export class UnreadableReply extends Error {}

/** An item without a key is skipped. If no item has one, the reply is in some other format. */
export function recognised(items: ParsedItem[], expected: string): Parsed {
  if (items.length > 0 && items.every((item) => item.key === '')) throw wrongFormat(expected);
  return { items: items.map(requireKey), warnings: [] };
}

function requireKey(item: ParsedItem): ParsedItem {
  return item.key || item.problem ? item : { ...item, problem: 'The item has no id.' };
}

export function wrongFormat(expected: string): UnreadableReply {
  return new UnreadableReply(`The reply is not ${expected}. Check the source's kind and address.`);
}
