import type { Outbound } from '#server/platform/outbound/outbound.ts';
import type { Platform } from '#server/platform/platform.ts';
import { Refusal } from '#server/platform/refusal.ts';
import { feedLinksIn } from '#server/sources/reading/find-feed.ts';
import { type Parsed, type SourceKind, UnreadableReply } from '#server/sources/source-kind.ts';
import type { Preview } from '#shared/api/sources.ts';
import { previewSet } from '../reference/index.ts';
import { explained } from './explained.ts';
import { fetchReply } from './fetch-reply.ts';
import { kindOf } from './kind-of.ts';

const PARTS_SHOWN = 5;

export async function previewSource(
  { outbound, log }: Platform,
  source: { kind: string; url: string },
): Promise<Preview> {
  const kind = kindOf(source);
  try {
    if (kind.collection === 'reference') {
      return { url: source.url, ...(await previewSet(kind.parse(await fetchReply(outbound, source.url)))) };
    }
    const { url, parsed } = await readFeedOrHomePage(outbound, kind, source.url);
    const replies = [parsed];
    for (const part of parsed.parts?.slice(0, PARTS_SHOWN) ?? []) {
      replies.push(kind.parse(await fetchReply(outbound, part.url)));
    }
    const items = replies
      .flatMap((reply) => reply.items)
      .map(({ fields, previewOnly, problem }) => ({ ...fields, ...previewOnly, problem }));
    return { url, items, total: items.length, warnings: replies.flatMap((reply) => reply.warnings) };
  } catch (cause) {
    throw new Refusal('unreadable', explained(cause, log).message);
  }
}

async function readFeedOrHomePage(
  outbound: Outbound,
  kind: SourceKind,
  url: string,
): Promise<{ url: string; parsed: Parsed }> {
  const reply = await fetchReply(outbound, url);
  try {
    return { url, parsed: kind.parse(reply) };
  } catch (error) {
    const [feed] = error instanceof UnreadableReply ? feedLinksIn(reply) : [];
    if (!feed) throw error;
    return { url: feed, parsed: kind.parse(await fetchReply(outbound, feed)) };
  }
}
