import type { Outbound } from '#server/platform/outbound/outbound.ts';
import { RequestFailure } from '#server/platform/outbound/request-failure.ts';
import type { Reply } from '#server/sources/source-kind.ts';

export async function fetchReply(outbound: Outbound, url: string): Promise<Reply> {
  const reply = await outbound.request({ url, headers: { accept: '*/*' } });
  if (reply.status >= 300)
    throw new RequestFailure(`${new URL(reply.url).host} answered HTTP ${reply.status}.`);
  return { body: reply.body, contentType: reply.header('content-type') ?? null, url: reply.url };
}
