import type { Reply } from '#server/sources/source-kind.ts';

/** What a source would be handed. Text is sent as UTF-8, and any other value as JSON. */
export function replyOf(content: unknown, details: Partial<Reply> = {}): Reply {
  const text = (): string => (typeof content === 'string' ? content : JSON.stringify(content));
  const body = content instanceof Uint8Array ? content : Buffer.from(text());
  return { body, contentType: null, url: 'https://news.example/feed', ...details };
}
