import { askSideProcess } from '#server/platform/side-process.ts';
import { type Parsed, type ParsedItem, type Reply, UnreadableReply } from '#server/sources/source-kind.ts';
import { kindOf } from './kind-of.ts';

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
