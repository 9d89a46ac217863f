import type { Readable } from 'node:stream';
import { csvStream } from '#server/platform/csv.ts';
import type { Article } from '#shared/api/articles.ts';
import type { Mention } from '#shared/api/mentions.ts';
import { isDoubtful } from '#shared/indicators/reading.ts';
import { markingOf, titleOf } from './title-block.ts';

export function indicatorsCsv(article: Article, mentions: Mention[]): Readable {
  const origin = [markingOf(article), titleOf(article).slice(0, 200)];
  const rows = mentions
    .filter((mention) => 'defanged' in mention)
    .filter((indicator) => !isDoubtful(indicator))
    .map(({ type, value, defanged }) => [type, value, defanged, ...origin]);
  return csvStream(['Type', 'Value', 'Defanged', 'TLP', 'Article'], [rows]);
}
