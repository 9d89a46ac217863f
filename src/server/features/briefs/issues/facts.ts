import type { Db } from '#server/platform/db.ts';
import { derivedId } from '#server/platform/ids.ts';
import { inSlices } from '#server/platform/pacing.ts';
import type { Portal } from '#server/platform/portal.ts';
import type { Reader } from '#server/platform/reader.ts';
import { Refusal } from '#server/platform/refusal.ts';
import { ADVICE_NAMES } from '#server/sources/reading/advisories.ts';
import type { LineSubject } from '#shared/api/brief-draft.ts';
import type { EntityOverview } from '#shared/api/entities.ts';
import type { Incident } from '#shared/api/incidents.ts';
import type { Story } from '#shared/api/stories.ts';
import { viewAddress } from '#shared/articles/addresses.ts';
import { ARTICLE_KINDS } from '#shared/articles/kinds.ts';
import { snippet } from '#shared/articles/plain-text.ts';
import { ISSUE_LIMITS, type IssueSectionId } from '#shared/brief-issues.ts';
import { type EntityType, entityAddress, entityLabel, entityName, isIndicator } from '#shared/entities.ts';
import { DEFAULT_NEWS } from '#shared/feeds/kinds.ts';
import { textAt } from '#shared/fields.ts';
import { stateLabel } from '#shared/flaws.ts';
import { incidentAddress } from '#shared/incidents.ts';
import { withoutPhoneNumbers } from '#shared/phone-numbers.ts';
import { counted, oneLine } from '#shared/text.ts';
import { DEFAULT_TLP, TLP_LEVELS, type Tlp } from '#shared/tlp.ts';
import { findFlaw, findIncident } from '../../alerts/index.ts';
import { findArticle } from '../../articles/index.ts';
import { adviceFor } from '../../feeds/index.ts';
import { findStory, knownActors, mainNameOf } from '../../knowledge/index.ts';
import { WATCHLIST_TLP } from '../../watchlist/index.ts';
import { outletsOf } from '../desk/reasons.ts';
import { describeStories, weighStories } from '../desk/stories.ts';
import { entityOverview } from '../entities/kinds.ts';
import type { Facts, StoredLine } from './store.ts';

/* What a line says of its story, incident, article or entity. */

/** It is no person, so it is given no restricted article, whoever is editing. */
export const FOR_ISSUES: Reader = { ceiling: 'RED', role: 'user', publishedOnly: true };

export interface Candidate extends Pick<StoredLine, 'subject' | 'section'> {
  facts: Facts;
  /** Of an incident: when it was last raised. */
  raisedAt?: string;
}

/** Outside text as an issue may print it: on one line, without phone numbers, and cut between words. */
export function fitted(text: string, limit: number): string {
  const plain = withoutPhoneNumbers(oneLine(text.slice(0, 10 * limit)));
  if (plain.length <= limit) return plain.toWellFormed();
  const start = plain.slice(0, limit - 1).replace(/[\ud800-\udbff]$/, '');
  return `${start.replace(/[ ,;:·]+\S{0,20}$/, '')}…`.toWellFormed();
}

interface Said extends Pick<Facts, 'title' | 'tlp' | 'level' | 'address'> {
  details: (string | false | null | undefined)[];
  link?: string | null;
}

/** `key` tells it from every other thing that a line may be about. */
export function lineIdOf(key: string[]): string {
  return derivedId(JSON.stringify(key));
}

function detailOf(details: Said['details']): string {
  return fitted(details.filter(Boolean).join(' · '), ISSUE_LIMITS.lineDetail);
}

export function factsOf(key: string[], { title, details, link, ...rest }: Said): Facts {
  return {
    id: lineIdOf(key),
    title: fitted(title, ISSUE_LIMITS.lineTitle) || 'Untitled',
    detail: detailOf(details),
    ...(link && { link }),
    ...rest,
  };
}

/** It doesn't say why the story concerns us, which would name our watches and so raise its marking. */
export function ofStory({ id, title, items }: Story): Candidate {
  const outlets = outletsOf(items);
  const lead = items.find((item) => item.title === title) ?? items[0];
  return {
    subject: { kind: 'story', id },
    section: lead?.collection === DEFAULT_NEWS ? 'cyber' : 'world',
    facts: factsOf(['story', id], {
      title,
      details: [outlets.length > 1 && `${outlets.length} outlets`, outlets.slice(0, 4).join(', ')],
      link: lead?.link,
      tlp: 'CLEAR',
    }),
  };
}

const OURS: Record<string, string> = { suppliers: 'our supplier ', products: 'our ' };

/** Sites, suppliers and products are named. Travellers are only counted: a board needs neither names nor numbers. */
function whomItTouches({ alerts, people }: Incident): string {
  const standing = alerts.filter(({ withdrawal }) => !withdrawal);
  const concerned = standing.length > 0 ? standing : alerts;
  const names = new Set<string>();
  const travellers = new Set<string>();
  for (const { watchCollection, watchId, watchName } of concerned) {
    const headcount = people.find((person) => person.watchId === watchId)?.headcount;
    if (watchCollection === 'trips') travellers.add(watchId);
    else if (watchCollection === 'sites' && headcount)
      names.add(`${watchName} (${counted(headcount, 'person', 'people')})`);
    else names.add(`${OURS[watchCollection] ?? ''}${watchName}`);
  }
  const [first, second, ...others] = names;
  const places = [...new Set(people.flatMap(({ leg }) => leg?.place ?? []))].join(', ');
  const travelling = `${counted(travellers.size, 'traveller')}${places && ` (${places})`}`;
  return [first, second, others.length > 0 && `${others.length} more`, travellers.size > 0 && travelling]
    .filter(Boolean)
    .join(', ');
}

/** Beside a headcount, a bare number would be read as people. A later shock does not undo this answer. */
function whoIsAffected(people: Incident['people']): string {
  const affected = people.filter(({ rollCall }) => rollCall?.state === 'affected');
  const sites = affected.filter(({ watchCollection }) => watchCollection === 'sites').length;
  const travellers = affected.length - sites;
  const who = [sites > 0 && counted(sites, 'site'), travellers > 0 && counted(travellers, 'traveller')];
  return affected.length > 0 ? `${who.filter(Boolean).join(' and ')} affected` : '';
}

/** A claim's own title is only the victim's name, as the criminals wrote it. Ours for a supplier reads better. */
export function headlineOf({ kind, title, entities, alerts }: Incident): string {
  if (kind !== 'victim') return title || 'Untitled';
  const group = entities.find(({ type }) => type === 'actor');
  const supplier = alerts.find(
    ({ watchCollection, confidence, withdrawal }) =>
      watchCollection === 'suppliers' && confidence === 'strong' && !withdrawal,
  );
  return `${group ? entityName(group) : 'A group'} claims a ransomware attack on ${supplier?.watchName ?? title}`;
}

export async function ofIncident(db: Db, incident: Incident): Promise<Candidate> {
  const { id, kind, cve, level, link, confidence, people, raisedAt } = incident;
  const flaw = kind === 'vulnerability' && cve ? await findFlaw(db, FOR_ISSUES, cve) : undefined;
  return {
    subject: { kind: 'incident', id },
    section: 'ours',
    raisedAt,
    facts: factsOf(['incident', id], {
      title: headlineOf(incident),
      details: [
        // It comes first, since a long detail is cut.
        whoIsAffected(people),
        `${confidence === 'possible' ? 'May concern' : 'Concerns'} ${whomItTouches(incident)}`,
        people.length > 0 &&
          people.every(({ rollCall }) => rollCall?.state === 'safe' && !rollCall.isOutdated) &&
          'All safe',
        flaw && stateLabel(flaw),
        flaw?.overdue && 'Overdue',
      ],
      level,
      link,
      address: incidentAddress(id),
      tlp: WATCHLIST_TLP,
    }),
  };
}

type SubjectOf<Kind> = Extract<LineSubject, { kind: Kind }>;

export async function ofArticle(db: Db, subject: SubjectOf<'article'>): Promise<Candidate | undefined> {
  const { collection, id } = subject;
  const { article } = (await findArticle(db, FOR_ISSUES, collection, id)) ?? {};
  if (!article) return undefined;
  const kind = ARTICLE_KINDS[collection];
  return {
    subject,
    section: 'analysis',
    facts: factsOf(['article', collection, id], {
      title: textAt(article, 'title'),
      details: [snippet(textAt(article, kind.list.snippetField), 2 * ISSUE_LIMITS.lineDetail) || kind.noun],
      address: viewAddress(kind, id, article.subSection),
      tlp: article.tlp ?? DEFAULT_TLP,
    }),
  };
}

const SECTION_OF_ENTITY: Partial<Record<EntityType, IssueSectionId>> = {
  supplier: 'ours',
  product: 'ours',
  country: 'world',
  city: 'world',
};

/** A line has room for one government's words. */
async function strictestAdvice(db: Db, country: string): Promise<Said['details']> {
  const advice = await adviceFor(db, country);
  const [strictest] = advice.toSorted((one, other) => other.level - one.level);
  if (!strictest) return [];
  return [
    `${ADVICE_NAMES[strictest.government]}: ${strictest.wording}`,
    advice.length > 1 && `The strictest of ${advice.length} governments`,
  ];
}

async function ofOverview(db: Db, overview: EntityOverview, tlp: Tlp): Promise<Candidate> {
  const { type, value, name, details } = overview;
  const section = SECTION_OF_ENTITY[type] ?? 'cyber';
  const called = details.find(({ label }) => label === 'Name');
  // A watch's details are the columns of its spreadsheet, which may be people's names and numbers.
  const told =
    section === 'ours' ? [] : details.filter((detail) => detail !== called).slice(0, called ? 1 : 2);
  return {
    subject: { kind: 'entity', type, value },
    section,
    facts: factsOf([type, value], {
      title: called && section !== 'ours' ? `${name}: ${called.text}` : name,
      details:
        type === 'country'
          ? await strictestAdvice(db, value)
          : [entityLabel(overview), ...told.map(({ label, text }) => `${label}: ${text}`)],
      address: entityAddress(overview),
      // An indicator may be known to us alone.
      tlp: isIndicator(type) ? DEFAULT_TLP : tlp,
    }),
  };
}

/** It is described under the lowest marking at which it is known at all. */
async function ofEntity(portal: Portal, entity: SubjectOf<'entity'>): Promise<Candidate | undefined> {
  for (const ceiling of TLP_LEVELS) {
    const overview = await entityOverview(portal, { ...FOR_ISSUES, ceiling }, entity);
    if (overview) return ofOverview(portal.db, overview, ceiling);
  }
  return undefined;
}

async function candidateOf(
  db: Db,
  subject: Exclude<LineSubject, { kind: 'entity' }>,
): Promise<Candidate | undefined> {
  if (subject.kind === 'article') return ofArticle(db, subject);
  if (subject.kind === 'incident') {
    const incident = await findIncident(db, FOR_ISSUES, subject.id);
    return incident && ofIncident(db, incident);
  }
  const found = await findStory(db, FOR_ISSUES, subject.id);
  const weighed = await weighStories(db, FOR_ISSUES, found ? [found.seq] : []);
  const [story] = (await describeStories(db, FOR_ISSUES, weighed)).values();
  return story && ofStory(story);
}

const NOT_FOUND: Record<LineSubject['kind'], string> = {
  story: 'That story no longer exists.',
  incident: 'That incident no longer exists, or is about a source.',
  article: 'Only an article that is published and not restricted can go in a brief.',
  entity: 'Nothing that may go in a brief is known of it.',
};

export async function requireCandidate(portal: Portal, subject: LineSubject): Promise<Candidate> {
  const found = await (subject.kind === 'entity'
    ? ofEntity(portal, subject)
    : candidateOf(portal.db, subject));
  if (!found) throw new Refusal('not-found', NOT_FOUND[subject.kind]);
  return found;
}

/** Reading an entity's whole page for each line would be slow, so only what must not go stale is read again. */
async function refreshed(
  db: Db,
  { type, value }: SubjectOf<'entity'>,
  kept: Facts,
): Promise<Facts | undefined> {
  if (type === 'country') return { ...kept, detail: detailOf(await strictestAdvice(db, value)) };
  if (type !== 'actor') return kept;
  // Its name may come from our own profile alone, which may since have been restricted or marked higher.
  for (const ceiling of TLP_LEVELS) {
    if (mainNameOf(value, await knownActors(db, { ...FOR_ISSUES, ceiling })))
      return { ...kept, tlp: ceiling };
  }
  return undefined;
}

async function factsNow(db: Db, { subject, state, facts: kept }: StoredLine): Promise<Facts | undefined> {
  if (subject?.kind === 'entity') return kept && refreshed(db, subject, kept);
  const isRead = subject && (state === 'in' || !kept);
  return (isRead && (await candidateOf(db, subject))?.facts) || kept;
}

/**
 * By the lines' ids. Stories, incidents and countries follow their news while they are in the draft, and keep what they
 * said if they expire. An article or an actor that may no longer go in a brief has none, and nor has a past line.
 */
export async function currentFacts(db: Db, lines: StoredLine[]): Promise<Map<string, Facts>> {
  const current = new Map<string, Facts>();
  for await (const line of inSlices(lines)) {
    const facts = line.state !== 'past' && (await factsNow(db, line));
    if (facts) current.set(line.id, facts);
  }
  return current;
}
