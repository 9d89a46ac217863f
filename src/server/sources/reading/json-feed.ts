import type { Fields } from '#shared/fields.ts';
import { webLink } from '#shared/web-link.ts';
import { UnreadableReply } from '../source-kind.ts';
import type { Feed, FeedEntry } from './feed.ts';
import { asDate, asFields, asText, readJson } from './json.ts';
import { readLink } from './links.ts';
import { htmlToText } from './plain-text.ts';

/** Reads JSON Feed 1.0 and 1.1. */
export function readJsonFeed(text: string, address: string): Feed {
  const feed = asFields(readJson(text));
  if (!Array.isArray(feed.items) || !(feed.version || feed.title)) {
    throw new UnreadableReply('The reply is JSON, but not a JSON Feed.');
  }
  return {
    homePage: readLink(asText(feed.home_page_url), address),
    entries: feed.items.map((item) => readEntry(asFields(item), address)),
  };
}

function readEntry(item: Fields, address: string): FeedEntry {
  const date = asDate(item.date_published) ?? asDate(item.date_modified);
  return {
    id: asText(item.id),
    title: asText(item.title),
    summary: asText(item.summary) || asText(item.content_text) || htmlToText(asText(item.content_html)),
    link: readLink(asText(item.url), address) ?? webLink(item.external_url) ?? webLink(item.id),
    date,
    keyDate: date,
    writtenDate: asText(item.date_published) || asText(item.date_modified),
  };
}
