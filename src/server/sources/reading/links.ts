import { Parser } from 'htmlparser2';
import { webLink } from '#shared/web-link.ts';
import type { Reply } from '../source-kind.ts';
import { decodeText } from './character-sets.ts';

export function absoluteAddress(address: string, base: string): string | null {
  const trimmed = address.trim();
  if (trimmed === '') return null;
  if (URL.canParse(trimmed, base)) return new URL(trimmed, base).href;
  return URL.canParse(trimmed) ? new URL(trimmed).href : null;
}

/** The absolute address, if it is safe to offer as a link. */
export function readLink(address: string, base: string): string | null {
  return webLink(absoluteAddress(address.replace(/^\s*(?=www\.)/i, 'https://'), base));
}

// Not plain application/json, by which WordPress announces its API.
const FEED_TYPE = /^\s*(application\/((rss|atom|rdf)\+xml|feed\+json|xml)|text\/xml)\s*(;|$)/i;
const COMMENTS = /\bcomments?\b/i;
const LINK_OR_UNREAD =
  /<!--[\s\S]*?(?:-->|$)|<script\b[\s\S]*?(?:<\/script|$)|<((?:link|base)\s(?:"[^"<]*"|[^<>"])*)>/gi;

/** The feeds that a web page announces, in its order, but with feeds of comments last. */
export function feedLinksIn(reply: Reply): string[] {
  const news: string[] = [];
  const comments: string[] = [];
  let base = reply.url;

  const parser = new Parser({
    onopentag(tag, { rel = '', type = '', href = '', title = '' }) {
      if (tag === 'base') base = absoluteAddress(href, reply.url) ?? base;
      const link = /\balternate\b/i.test(rel) && FEED_TYPE.test(type) && readLink(href, base);
      if (link) (COMMENTS.test(`${title} ${href}`) ? comments : news).push(link);
    },
  });
  // Only these tags are parsed, since the parser's time grows with the square of a page's nesting.
  for (const [, tag] of decodeText(reply.body, reply).text.matchAll(LINK_OR_UNREAD)) {
    if (tag) parser.write(`<${tag}>`);
  }
  parser.end();
  return [...new Set([...news, ...comments])];
}
