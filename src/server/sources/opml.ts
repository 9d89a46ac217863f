import { escapeUTF8 } from 'entities';
import { FEED_LABELS, NEWS_COLLECTIONS, type NewsCollection } from '#shared/feeds/kinds.ts';
import { cut, fold } from '#shared/text.ts';
import { webLink } from '#shared/web-link.ts';
import { decodeText } from './reading/character-sets.ts';
import { plainText } from './reading/plain-text.ts';
import { elementsOf, readXml, type XmlElement } from './reading/xml.ts';
import { UnreadableReply } from './source-kind.ts';

export interface OpmlFeed {
  name: string;
  url: string;
  /** Null when the file doesn't say. */
  collection: NewsCollection | null;
  /** The line on which it starts. */
  row: number;
  problem?: string;
}

const LONGEST_NAME = 200;
const OUTLINE_OR_UNREAD = /<!--[\s\S]*?(?:-->|$)|<!\[CDATA\[[\s\S]*?(?:\]\]>|$)|<(outline)(?=[\s/>])/gi;

/** A feed is any outline with an `xmlUrl`. The others are folders. */
export function readOpml(body: Uint8Array): OpmlFeed[] {
  const { text } = decodeText(body);
  if (!/<opml[\s>/]/i.test(text)) {
    throw new UnreadableReply(text.trim() ? 'The file is not OPML.' : 'The file is empty.');
  }
  const rows = outlineRows(text);
  return outlinesIn(readXml(text, ''), null).flatMap(({ attributes, collection }, index) => {
    const isFeed = attributes.xmlurl?.trim() || /^(rss|atom)$/i.test(attributes.type ?? '');
    return isFeed ? [{ ...feedOf(attributes), collection, row: rows[index] ?? 1 }] : [];
  });
}

function outlinesIn(
  parent: XmlElement,
  inherited: NewsCollection | null,
): { attributes: XmlElement['attributes']; collection: NewsCollection | null }[] {
  return elementsOf(parent).flatMap((element) => {
    const { name, attributes } = element;
    const folderName = attributes.xmlurl ? '' : attributes.text || attributes.title;
    const collection = collectionNamed(attributes.category) ?? collectionNamed(folderName) ?? inherited;
    const inner = outlinesIn(element, collection);
    return name === 'outline' ? [{ attributes, collection }, ...inner] : inner;
  });
}

function collectionNamed(written = ''): NewsCollection | undefined {
  const name = fold(written.trim());
  return NEWS_COLLECTIONS.find((collection) => name === collection || name === fold(folderOf(collection)));
}

function feedOf({
  xmlurl = '',
  text = '',
  title = '',
}: XmlElement['attributes']): Omit<OpmlFeed, 'collection' | 'row'> {
  const url = xmlurl
    .trim()
    .replace(/^feed:(?=https?:)/i, '')
    .replace(/^feed:\/\//i, 'https://');
  const name = plainText(text) || plainText(title);
  if (webLink(url)) {
    return {
      name: name.length > LONGEST_NAME ? cut(name, LONGEST_NAME - 3) : name || new URL(url).hostname,
      url,
    };
  }
  const problem = url
    ? `"${cut(url, 100)}" is not a web address (http or https).`
    : 'The feed has no address (xmlUrl).';
  return { name, url, problem };
}

/** The line of each outline, in the order of the file. */
function outlineRows(text: string): number[] {
  const rows: number[] = [];
  let row = 1;
  let counted = 0;
  for (const { 1: outline, index } of text.matchAll(OUTLINE_OR_UNREAD)) {
    row += text.slice(counted, index).match(/\r\n?|\n/g)?.length ?? 0;
    counted = index;
    if (outline) rows.push(row);
  }
  return rows;
}

/** OPML 2.0, with a folder for each news collection. */
export function writeOpml(
  sources: readonly { name: string; url: string; collection: string | null }[],
): string {
  const feedsIn = (folder: NewsCollection | undefined, indent: string): string[] =>
    sources
      .filter(({ collection }) => collectionNamed(collection ?? '') === folder)
      .map(
        ({ name, url }) =>
          `${indent}<outline type="rss" text=${quoted(name)} title=${quoted(name)} xmlUrl=${quoted(url)}/>`,
      );

  const folders = NEWS_COLLECTIONS.flatMap((collection) => {
    const feeds = feedsIn(collection, '      ');
    const start = `    <outline text=${quoted(folderOf(collection))} category="${collection}">`;
    return feeds.length > 0 ? [start, ...feeds, '    </outline>'] : [];
  });
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    '<opml version="2.0">',
    '  <head><title>News sources</title></head>',
    '  <body>',
    ...folders,
    ...feedsIn(undefined, '    '),
    '  </body>',
    '</opml>\n',
  ].join('\n');
}

/** Leaves out the characters that XML 1.0 forbids. */
function quoted(text: string): string {
  return `"${escapeUTF8(plainText(text).replace(/[\ufffe\uffff]/g, ''))}"`;
}

/** 'Cyber News' or 'Travel Advice News'. */
function folderOf(collection: NewsCollection): string {
  return `${FEED_LABELS[collection].replace(/ news$/, '')} news`.replace(/\b\w/g, (initial) =>
    initial.toUpperCase(),
  );
}
