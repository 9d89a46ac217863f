import type { Platform } from '#server/platform/platform.ts';
import { searchArticles } from '../search/index.ts';
import type { Findings, Reader } from './findings.ts';

export async function retrieve({ db }: Platform, reader: Reader, question: string): Promise<Findings> {
  const { total } = await searchArticles(db, question, { ...reader, limit: 5, offset: 0 });
  return total > 0 ? [{ text: `Articles that hold these words: ${total}.` }] : [];
}
