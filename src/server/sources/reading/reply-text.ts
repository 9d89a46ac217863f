import { type Reply, UnreadableReply } from '../source-kind.ts';
import { decodeText } from './character-sets.ts';

const WEB_PAGE = /^(?:<\?xml[^>]*>\s*)?(?:<!--[^>]*>\s*){0,20}<(?:!doctype\s+html|html|head|body)\b/i;

/** The reply's text, if it can be data at all. */
export function replyText(reply: Reply): string {
  const text = decodeText(reply.body, reply).text.trim();
  if (text === '') throw new UnreadableReply('The reply is empty.');
  if (WEB_PAGE.test(text)) {
    throw new UnreadableReply('The reply is a web page, not data. It may be an error or sign-in page.');
  }
  return text;
}
