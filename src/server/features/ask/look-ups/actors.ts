import type { Platform } from '#server/platform/platform.ts';
import type { SavedArticle } from '#server/platform/portal.ts';
import type { Reader } from '#server/platform/reader.ts';
import type { ActorFacts } from '#shared/api/mentions.ts';
import { actorFactsOf, knownActors, namesOfActor } from '../../knowledge/index.ts';
import { articlesNaming } from './articles.ts';

export interface ActorOverview extends Omit<ActorFacts, 'recentVictims'> {
  /** The name asked for, then the others of each actor that goes by it. */
  names: string[];
  /** Those that mention the most of its names come first. */
  articles: SavedArticle[];
}

export async function actorOverview(
  platform: Platform,
  reader: Reader,
  name: string,
): Promise<ActorOverview> {
  const known = await knownActors(platform.db, reader);
  const names = namesOfActor(name, known);
  const { entries, ambiguous } = await actorFactsOf(platform.db, name, known);
  return {
    names: [...new Set([name, ...names])],
    entries,
    ambiguous,
    articles: await articlesNaming(
      platform,
      reader,
      names.map((value) => ({ type: 'actor', value })),
    ),
  };
}
