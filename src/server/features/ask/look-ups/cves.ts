import type { Platform } from '#server/platform/platform.ts';
import type { SavedArticle } from '#server/platform/portal.ts';
import type { Reader } from '#server/platform/reader.ts';
import type { Alert } from '#shared/api/alerts.ts';
import type { CveFacts } from '#shared/api/mentions.ts';
import type { Page } from '#shared/api/replies.ts';
import type { NewsCollection } from '#shared/feeds/kinds.ts';
import { holdsPhrase, wordsOf } from '#shared/words.ts';
import { cveFactsOf } from '../../collector/index.ts';
import { findAlerts } from './alerts.ts';
import { articlesNaming } from './articles.ts';
import { type FoundItem, findNews } from './feeds.ts';
import { DEFAULT_ITEMS, MOST_ITEMS } from './reader.ts';

export interface CveOverview {
  id: string;
  facts: CveFacts | null;
  articles: SavedArticle[];
  news: FoundItem<NewsCollection>[];
  alerts: Alert[];
}

export async function cveOverview(platform: Platform, reader: Reader, written: string): Promise<CveOverview> {
  const id = written.trim().toUpperCase();
  const query = { text: id, limit: MOST_ITEMS };
  // The text "CVE-2024-3400" is also in CVE-2024-34001.
  const naming = <Item>({ items }: Page<Item>, textsOf: (item: Item) => unknown[]): Item[] =>
    items
      .filter((item) => holdsPhrase(wordsOf(textsOf(item).join(' ')), wordsOf(id)))
      .slice(0, DEFAULT_ITEMS);

  return {
    id,
    facts: (await cveFactsOf(platform, [id])).get(id) ?? null,
    articles: await articlesNaming(platform, reader, [{ type: 'cve', value: id }]),
    news: naming(await findNews(platform, reader, query), ({ title, description }) => [title, description]),
    alerts: naming(await findAlerts(platform, reader, query), ({ title, reason, note }) => [
      title,
      reason,
      note,
    ]),
  };
}
