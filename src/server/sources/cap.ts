import { webLink } from '#shared/web-link.ts';
import { readAlert, resolveChains } from './cap/alert.ts';
import { replyText } from './reading/character-sets.ts';
import { feedOf, isFeed, type XmlFeedEntry } from './reading/feed.ts';
import { readLink } from './reading/links.ts';
import { plainText } from './reading/plain-text.ts';
import { childrenNamed, childText, elementsNamed, readXml, type XmlElement } from './reading/xml.ts';
import type { FollowUp, Parsed, Reply, SourceKind } from './source-kind.ts';
import { recognised, wrongFormat } from './source-kind.ts';

const EXPECTED = 'a CAP alert or a feed of them';

export const cap: SourceKind = {
  label: 'CAP alerts',
  collection: 'scraped_events',
  credit: null,
  // It lists the warnings in force, and those of one storm all expire together.
  mayEmptyFrom: Number.POSITIVE_INFINITY,
  intervalMinutes: 10,
  quietDays: 90,
  parse,
};

function parse(reply: Reply): Parsed {
  const root = readXml(replyText(reply), reply.url);
  if (!isFeed(root)) {
    const messages = alertsIn(root).map((alert) => readAlert(alert, webLink(reply.url)));
    if (messages.length === 0 && !/(^|:)alerts$/.test(root.name)) throw wrongFormat(EXPECTED);
    return recognised(resolveChains(messages), EXPECTED);
  }

  const { entries } = feedOf(root);
  const messages = entries.flatMap(({ element, link }) =>
    alertsIn(element).map((alert) => readAlert(alert, link, element)),
  );
  if (messages.length > 0 || entries.length === 0) return recognised(resolveChains(messages), EXPECTED);

  // Oldest first, so that each update finds the alert that it replaces.
  const oldestFirst = entries
    .toReversed()
    .sort((one, other) => (one.date ?? '').localeCompare(other.date ?? ''));
  const parts = new Map(oldestFirst.flatMap(partOf).map((part) => [part.id, part]));
  if (parts.size === 0) throw wrongFormat(EXPECTED);
  return { items: [], warnings: [], parts: [...parts.values()] };
}

function alertsIn(element: XmlElement): XmlElement[] {
  return elementsNamed(element, 'cap:alert', 'alert');
}

function partOf({ element, link, date }: XmlFeedEntry): FollowUp[] {
  const typed = childrenNamed(element, 'atom:link', 'link', 'enclosure').find(({ attributes }) =>
    /cap\+xml|common-alerting-protocol/i.test(attributes.type ?? ''),
  );
  const url = typed ? readLink(typed.attributes.href ?? typed.attributes.url ?? '', typed.base) : link;
  // Some agencies put each new message at the address of the last.
  const revision = childText(element, 'atom:updated') || date;
  return url ? [{ id: revision ? `${url} (${plainText(revision)})` : url, url }] : [];
}
