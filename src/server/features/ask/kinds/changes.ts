import { DAY, timestamp } from '#server/platform/time.ts';
import type { BriefLine, BriefSection } from '#shared/api/briefs.ts';
import { ARTICLE_COLLECTIONS } from '#shared/articles/kinds.ts';
import { ADVICE, EVENTS, type FeedCollection, NEWS_COLLECTIONS } from '#shared/feeds/kinds.ts';
import { alertFact, counted, type Fact, type Findings, feedFact, itemCitation } from '../facts.ts';
import { findAlerts, findEvents, findVictims, readArticle } from '../look-ups/find.ts';
import { changesSince } from '../look-ups/overviews.ts';
import { articleFact } from '../quoting.ts';
import type { Asking } from '../reading/question.ts';
import { during } from '../reading/time-span.ts';

const ASKS =
  /\b(chang(e|es|ed)|new|news|latest|happen(ed|ing)|catch|miss(ed)?|updates?|brief(ing)?|summary|going on|whats up|what s up)\b/;
const EACH = 3;

/** The feed whose items a section of the brief lists. A section of headlines has its feed's name. */
function feedOf(section: string): FeedCollection | undefined {
  if (section === 'events') return EVENTS;
  return section === 'advice' ? ADVICE : NEWS_COLLECTIONS.find((name) => name === section);
}

/** The brief for the span, with our own articles first. */
export async function aboutChanges(asking: Asking): Promise<Findings | null> {
  const { platform, reader, question } = asking;
  if (!(question.span || ASKS.test(question.wording)) || !question.terms.every((term) => ASKS.test(term)))
    return null;
  const span = question.span ?? { from: timestamp(-DAY) };
  const { sections } = await changesSince(platform, reader, { from: span.from, to: span.to ?? timestamp() });

  const findings: Findings = [];
  const add = (what: string, facts: Fact[], total: number): void => {
    if (total > 0) findings.push(...counted(what, { facts, total }));
  };
  async function addSection({ id, title, lines, total, withheld }: BriefSection): Promise<void> {
    const facts = await Promise.all(lines.slice(0, EACH).map((line) => lineFact(asking, id, line)));
    add(title, facts, total - withheld);
  }

  for (const section of sections) if (section.id === 'articles') await addSection(section);
  // Alerts and victims are looked up separately: the brief lists open alerts of any age, and only counts victims by group.
  if (!span.to) {
    const alerts = await findAlerts(platform, reader, { from: span.from, quiet: false, limit: EACH });
    add('New alerts', alerts.items.map(alertFact), alerts.total);
  }
  for (const section of sections)
    if (feedOf(section.id) || section.id === 'exploited') await addSection(section);
  // The brief leaves out lesser events, and on a quiet day they are all that changed.
  if (findings.length === 0) {
    const events = await findEvents(platform, reader, { ...span, limit: EACH });
    add('Events', events.items.map(feedFact), events.total);
  }
  const victims = await findVictims(platform, reader, { ...span, limit: EACH });
  add('Ransomware claims', victims.items.map(feedFact), victims.total);

  if (findings.length === 0) return [{ text: `The portal holds no changes${during(span)}.` }];
  return [{ text: `What changed${during(span)}:` }, ...findings];
}

async function lineFact(
  { platform, reader }: Asking,
  section: string,
  { id, title, detail }: BriefLine,
): Promise<Fact> {
  const kind = ARTICLE_COLLECTIONS.find((name) => section === 'articles' && id.startsWith(`${name}/`));
  const article =
    kind && (await readArticle(platform, reader, { collection: kind, id: id.slice(kind.length + 1) }));
  if (kind && article) return articleFact({ collection: kind, article }, []);

  const text = detail ? `${title} (${detail})` : title;
  const collection = feedOf(section);
  if (!collection) return { text: section === 'exploited' ? `CISA lists ${text}.` : text };
  return { text, citation: itemCitation(collection, id, title) };
}
