import type { ActorEntry } from '#shared/api/mentions.ts';
import { textAt } from '#shared/fields.ts';
import { counted, feedFact } from '../facts.ts';
import type { Fact, Findings } from '../findings.ts';
import { actorOverview } from '../look-ups/actors.ts';
import { findNews, findVictims } from '../look-ups/feeds.ts';
import { articleFact, type FoundArticle, termsIn } from '../quoting.ts';
import { during } from '../reading/time-span.ts';
import type { Asking } from './kind.ts';

const MOST_NAMES = 12;

export async function aboutActors(asking: Asking): Promise<Findings | null> {
  const findings: Findings = [];
  for (const name of asking.question.actors) findings.push(...(await aboutActor(asking, name)));
  return findings.length > 0 ? findings : null;
}

async function aboutActor({ platform, reader, question }: Asking, name: string): Promise<Findings> {
  const { names, entries, ambiguous, articles } = await actorOverview(platform, reader, name);
  const isProfile = ({ collection, article }: FoundArticle): boolean =>
    collection === 'threatActorArticles' && termsIn(textAt(article, 'title'), names).length > 0;
  const profiles = articles.filter(isProfile).map((found) => articleFact(found, question.otherTerms, 3));
  const others = articles.filter((found) => !isProfile(found)).map((found) => articleFact(found, names));

  const news = new Map<string, Fact>();
  for (const text of names.slice(0, MOST_NAMES)) {
    const { items } = await findNews(platform, reader, { text, ...question.span });
    for (const item of items.filter(({ title }) => termsIn(title ?? '', [text]).length > 0)) {
      news.set(item.id, feedFact(item));
    }
  }
  const { items, total } = await findVictims(platform, reader, { group: name, ...question.span, limit: 3 });
  const claims = counted(`ransomware claims by ${name}${during(question.span)}`, {
    facts: items.map(feedFact),
    total,
  });

  const held = [
    ...[...profiles, ...others].slice(0, 4),
    ...[...news.values()].slice(0, 3),
    ...(total ? claims : []),
  ];
  if (entries.length === 0) return held;
  return [
    ...(ambiguous ? [{ text: `Different actors go by the name ${name}.` }] : []),
    ...entries.map(entryFact),
    ...(held.length > 0 ? held : [{ text: `I found no article, headline or claim that names ${name}.` }]),
  ];
}

function entryFact({ source, name, otherNames }: ActorEntry): Fact {
  const more = otherNames.length > MOST_NAMES ? ` and ${otherNames.length - MOST_NAMES} more` : '';
  const aliases =
    otherNames.length > 0 ? `, also called ${otherNames.slice(0, MOST_NAMES).join(', ')}${more}` : '';
  return { text: `${source} lists ${name}${aliases}.` };
}
