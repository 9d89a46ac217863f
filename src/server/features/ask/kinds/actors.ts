import { DAY, timestamp } from '#server/platform/time.ts';
import type { ActorEntry } from '#shared/api/mentions.ts';
import { textAt } from '#shared/fields.ts';
import { counted, type Fact, type Findings, feedFact } from '../facts.ts';
import { busiestGroups, findNews, findVictims } from '../look-ups/find.ts';
import { actorOverview } from '../look-ups/overviews.ts';
import { articleFact, type FoundArticle, termsIn } from '../quoting.ts';
import { type Asking, CLAIM_WORDS } from '../reading/question.ts';
import { during } from '../reading/time-span.ts';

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

/** "Ransomware" alone may ask for a profile or a story. These words ask for claims. */
const ASKS_FOR_CLAIMS = /\b(claim(s|ed)?|victims?|hit|attacked|leak sites?)\b/;
const ASKS_FOR_GROUPS = /\b(active|busiest|top|biggest|which)\b.*\b(groups|gangs?|crews)\b/;
const GROUP_WORDS = /^(active|busiest|biggest|groups|gangs?|crews)$/;
const GROUPS_SHOWN = 5;
const GENERAL = /^(sites?|groups?|gangs?|compan(y|ies)|firms?|attacks?|posted|listed|named)$/;

export async function aboutClaims({ platform, reader, question }: Asking): Promise<Findings | null> {
  const { wording, actors, span, terms, hazards } = question;
  const asksForClaims = ASKS_FOR_CLAIMS.test(wording);
  const findings: Findings = [];
  for (const group of asksForClaims ? actors : []) {
    const { items, total } = await findVictims(platform, reader, { group, ...span });
    // An actor with no claims at all is no ransomware group, so `aboutActors` answers for it.
    if (total === 0 && (await findVictims(platform, reader, { group, limit: 0 })).total === 0) continue;
    findings.push(
      ...counted(`ransomware claims by ${group}${during(span)}`, { facts: items.map(feedFact), total }),
    );
  }
  if (findings.length > 0) return findings;
  if (actors.length + hazards.length > 0 || !CLAIM_WORDS.test(wording)) return null;

  const text = terms.filter((term) => !CLAIM_WORDS.test(term) && !GENERAL.test(term));
  const { items, total } = await findVictims(platform, reader, { text, ...span });
  if (total === 0 && !asksForClaims) return null;
  const naming = text.length > 0 ? ` that name “${text.join(' ')}”` : '';
  return counted(`ransomware claims${naming}${during(span)}`, { facts: items.map(feedFact), total });
}

/** The groups with the most claims, each with its newest. Without a span, it is the last 30 days. */
export async function aboutBusiestGroups({ platform, reader, question }: Asking): Promise<Findings | null> {
  const { wording, terms, span = { from: timestamp(-30 * DAY) } } = question;
  const isGeneral = (term: string): boolean => GROUP_WORDS.test(term) || CLAIM_WORDS.test(term);
  if (!ASKS_FOR_GROUPS.test(wording) || !terms.every(isGeneral)) return null;

  const findings: Findings = [];
  for (const { group, claims } of await busiestGroups(platform, reader, { ...span, limit: GROUPS_SHOWN })) {
    const { items } = await findVictims(platform, reader, { group, ...span, limit: 1 });
    for (const { text, citation } of items.map(feedFact))
      findings.push({ text: `${group}: ${claims}. The newest is ${text}`, citation });
  }
  if (findings.length === 0) return [{ text: `The portal holds no ransomware claims${during(span)}.` }];
  return [{ text: `The groups with the most ransomware claims${during(span)}:` }, ...findings];
}
