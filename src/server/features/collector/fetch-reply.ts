import { requireSuccess } from '#server/platform/outbound/failures.ts';
import type { Outbound, OutboundReply } from '#server/platform/outbound/outbound.ts';
import type { Reply } from '#server/sources/source-kind.ts';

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
