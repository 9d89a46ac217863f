import { valuesIn } from '#server/platform/database/search-text.ts';
import { inSlices } from '#server/platform/pacing.ts';
import type { SearchHit } from '#shared/api/articles.ts';
import { textAt } from '#shared/fields.ts';
import { searchableOf } from '../../articles/index.ts';
import { missingReferences } from '../../collector/index.ts';
import { alertFact, type Fact, type Findings, feedFact } from '../facts.ts';
import {
  findAlerts,
  findArticles,
  findEvents,
  findNews,
  findVictims,
  readArticle,
} from '../look-ups/find.ts';
import { articleFact, stemOf, termsIn } from '../quoting.ts';
import type { Asking } from '../reading/question.ts';
import { isName } from '../reading/vocabulary.ts';

interface Sought {
  /** Those of the question, unless others are given. */
  terms?: string[];
  /** The collections to quote from, if not all. */
  among?: readonly string[];
}

interface Candidate {
  collection: string;
  title: string;
  text: string;
  fact(): Fact;
}

const SHOWN = 6;
const MOST_ARTICLES_READ = 30;

export async function aboutAnything(asking: Asking): Promise<Findings> {
  const passages = await rankedPassages(asking);
  if (passages.length > 0) return [{ text: 'These hold the most of your words:' }, ...passages];
  if (!(await missingReferences(asking.platform.db)).includes('galaxy')) return [];
  return [
    {
      text: "I found nothing on that. Actors' other names have not been collected, so I can't follow an alias.",
    },
  ];
}

/**
 * Rare words weigh most, and a word in a title counts double. An item must contain every term, or half of them
 * if there are more than two. If no item does, one name among the terms is enough: "is 192.0.2.1 bad" is about the address.
 */
export async function rankedPassages(
  asking: Asking,
  { terms = asking.question.terms, among }: Sought = {},
): Promise<Fact[]> {
  const found = [...(await articleCandidates(asking, terms)), ...(await itemCandidates(asking, terms))];
  const candidates: (Candidate & { held: string[] })[] = [];
  for await (const candidate of inSlices(found)) {
    if (among && !among.includes(candidate.collection)) continue;
    candidates.push({ ...candidate, held: termsIn(`${candidate.title}\n${candidate.text}`, terms) });
  }
  const rarity = (term: string): number =>
    Math.log(1 + candidates.length / candidates.filter(({ held }) => held.includes(term)).length);

  const needed = terms.length <= 2 ? terms.length : Math.ceil(terms.length / 2);
  const close = candidates.filter(({ held }) => held.length >= needed);
  return (close.length > 0 ? close : candidates.filter(({ held }) => held.some(isName)))
    .map(({ title, held, fact }) => ({
      fact,
      score: [...held, ...termsIn(title, held)].reduce((sum, term) => sum + rarity(term), 0),
    }))
    .sort((one, other) => other.score - one.score)
    .slice(0, SHOWN)
    .map(({ fact }) => fact());
}

async function articleCandidates(
  { platform, reader, question: { span } }: Asking,
  terms: string[],
): Promise<Candidate[]> {
  const hits = new Map<string, SearchHit & { weight: number }>();
  for await (const term of inSlices(terms)) {
    const { items, total } = await findArticles(platform, reader, {
      text: stemOf(term),
      limit: MOST_ARTICLES_READ,
    });
    for (const hit of items) {
      if (span && (hit.createdAt < span.from || (span.to && hit.createdAt >= span.to))) continue;
      const key = `${hit.source}/${hit.id}`;
      hits.set(key, { ...hit, weight: (hits.get(key)?.weight ?? 0) + 1 / Math.log(1 + total) });
    }
  }

  const candidates: Candidate[] = [];
  const likeliest = [...hits.values()].sort((one, other) => other.weight - one.weight);
  for await (const { source: collection, id } of inSlices(likeliest.slice(0, MOST_ARTICLES_READ))) {
    const article = await readArticle(platform, reader, { collection, id });
    if (!article) continue;
    candidates.push({
      collection,
      title: textAt(article, 'title'),
      text: valuesIn(searchableOf(article)).join('\n'),
      fact: () => articleFact({ collection, article }, terms, 2),
    });
  }
  return candidates;
}

async function itemCandidates(
  { platform, reader, question: { span } }: Asking,
  terms: string[],
): Promise<Candidate[]> {
  const candidates = new Map<string, Candidate>();
  const stems = terms.map(stemOf);
  for await (const text of inSlices(stems)) {
    for (const alert of (await findAlerts(platform, reader, { text, ...span })).items) {
      const { id, title, watchName, reason } = alert;
      candidates.set(`alerts/${id}`, {
        collection: 'alerts',
        title,
        text: `${watchName}\n${reason}`,
        fact: () => alertFact(alert),
      });
    }
  }
  // A search for one word gives only its newest few items, so there is also a search for all the words together.
  for await (const text of inSlices(stems.length > 1 ? [stems, ...stems] : stems)) {
    for await (const find of inSlices([findEvents, findVictims, findNews])) {
      for (const item of (await find(platform, reader, { text, ...span })).items) {
        candidates.set(`${item.collection}/${item.id}`, {
          collection: item.collection,
          title: valuesIn([item.title, item.victim]).join('\n'),
          text: valuesIn([item.location, item.description, item.group]).join('\n'),
          fact: () => feedFact(item),
        });
      }
    }
  }
  return [...candidates.values()];
}
