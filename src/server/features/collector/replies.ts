import { requireSuccess } from '#server/platform/outbound/failures.ts';
import type { Outbound, OutboundReply } from '#server/platform/outbound/outbound.ts';
import { askSideProcess } from '#server/platform/side-process.ts';
import { type Parsed, type ParsedItem, type Reply, UnreadableReply } from '#server/sources/source-kind.ts';
import { kindOf } from './source-store.ts';

/** What lets a host answer that nothing has changed (RFC 9110, section 13). */
export interface Validators {
  etag: string | null;
  lastModified: string | null;
}

export const NO_VALIDATORS: Validators = { etag: null, lastModified: null };

export async function fetchReply(outbound: Outbound, url: string): Promise<Reply> {
  return toReply(await outbound.request({ url, headers: { accept: '*/*' } }));
}

/** Answers null when the host says that nothing has changed. */
export async function fetchIfChanged(
  outbound: Outbound,
  url: string,
  { etag, lastModified }: Validators,
): Promise<(Reply & { validators: Validators }) | null> {
  const headers = {
    accept: '*/*',
    ...(etag && { 'if-none-match': etag }),
    ...(lastModified && { 'if-modified-since': lastModified }),
  };
  const answer = await outbound.request({ url, headers });
  if (answer.status === 304 && (etag || lastModified)) return null;
  const validators = {
    etag: answer.header('etag') ?? null,
    lastModified: answer.header('last-modified') ?? null,
  };
  return { ...toReply(answer), validators };
}

function toReply(answer: OutboundReply): Reply {
  requireSuccess(answer);
  return { body: answer.body, contentType: answer.header('content-type') ?? null, url: answer.url };
}

/** Anything smaller is parsed in less time than a process takes to start. */
const LARGE_REPLY_BYTES = 300_000;
/** Far above any real item, and so far below a document's limit that storing it can't fail for size. */
const MAX_ITEM_CHARACTERS = 100_000;

export interface Parsing {
  kind: string;
  reply: Reply;
}

/** An error loses its class on the way from another process, so an unreadable reply is an outcome. */
type Outcome = Parsed | { unreadable: string };

export async function parseReply({ kind }: { kind: string }, reply: Reply): Promise<Parsed> {
  const outcome =
    reply.body.length < LARGE_REPLY_BYTES
      ? parseHere(kind, reply)
      : await askSideProcess<Outcome>('features/collector/parse-process.ts', {
          kind,
          reply,
        } satisfies Parsing);
  if ('unreadable' in outcome) throw new UnreadableReply(outcome.unreadable);
  return outcome;
}

export function parseHere(name: string, reply: Reply): Outcome {
  const kind = kindOf({ kind: name });
  if (kind.collection === 'reference') throw new Error(`The kind ${name} lists no feed items.`);
  try {
    const parsed = kind.parse(reply);
    return { ...parsed, items: parsed.items.map(checkSize) };
  } catch (error) {
    if (error instanceof UnreadableReply) return { unreadable: error.message };
    throw error;
  }
}

function checkSize(item: ParsedItem): ParsedItem {
  return JSON.stringify(item.fields).length > MAX_ITEM_CHARACTERS
    ? { ...item, problem: 'The item is too large.' }
    : item;
}
