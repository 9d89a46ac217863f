import type { Db } from '#server/platform/db.ts';
import { DAY } from '#server/platform/time.ts';
import type { BriefLine } from '#shared/api/briefs.ts';
import type { Incident } from '#shared/api/incidents.ts';
import type { DeskStory, DeskTab } from '#shared/api/stories.ts';
import { ARTICLE_COLLECTIONS } from '#shared/articles/kinds.ts';
import type { IssueSectionId } from '#shared/brief-issues.ts';
import type { Span } from '#shared/briefs.ts';
import { entityAddress } from '#shared/entities.ts';
import { SEVERITY_LEVELS } from '#shared/feeds/events.ts';
import { DEFAULT_NEWS } from '#shared/feeds/kinds.ts';
import { listIncidents } from '../../alerts/index.ts';
import { articleLines } from '../articles.ts';
import { readDesk } from '../desk/desk.ts';
import { outletsOf } from '../desk/reasons.ts';
import { adviceLines, eventLines, exploitedLines } from '../feed-lines.ts';
import { isMarketing } from '../marketing.ts';
import type { Period } from '../period.ts';
import { type Candidate, FOR_ISSUES, factsOf, ofArticle, ofIncident, ofStory } from './facts.ts';

/* The period's weightiest items. */

const MOST_READ = 60;
/** Enough to fill an issue, and a few to choose from. */
const MOST_SUGGESTED = 18;
const LONGEST_DAYS = 365;

function ofBriefLine(type: string, section: IssueSectionId, { id, detail, ...line }: BriefLine): Candidate {
  const { title, level, address, link, tlp } = line;
  return { section, facts: factsOf([type, id], { title, details: [detail], level, address, link, tlp }) };
}

/** The gravest first. A false alarm or a minor matter is not for the board. */
async function incidentsOf(db: Db, { from }: Span): Promise<Incident[]> {
  const raised: Incident[] = [];
  for (const status of ['confirmed', 'open'] as const) {
    const filters = { status, since: from, ...(status === 'open' && ({ quiet: 'false' } as const)) };
    raised.push(...(await listIncidents(db, FOR_ISSUES, { ...filters, limit: MOST_READ, offset: 0 })).items);
  }
  const gravity = ({ level }: Incident): number => SEVERITY_LEVELS.indexOf(level);

  return raised
    .filter(({ kind, level, alerts }) => kind !== 'old entries' && level !== 'minor' && !isMarketing(alerts))
    .sort((one, other) => gravity(other) - gravity(one));
}

/** Each watch's first incident before anyone's second, so that one product's flaws don't crowd out the rest. */
function watchByWatch(incidents: Incident[]): Incident[] {
  const watches = incidents.map(({ alerts }) => alerts[0]?.watchId);
  return incidents
    .map((incident, index) => ({
      incident,
      turn: watches.slice(0, index).filter((id) => id === watches[index]).length,
    }))
    .sort((one, other) => one.turn - other.turn)
    .map(({ incident }) => incident);
}

/** One outlet's story counts only if the Desk has a reason for it beyond the country that it is set in. */
function isWeighty({ items, reasons, ownReasons }: DeskStory): boolean {
  const isCyber = items.some(({ collection }) => collection === DEFAULT_NEWS);
  return (
    !isMarketing(items) && (outletsOf(items).length > 1 || ownReasons > 0 || (isCyber && reasons.length > 0))
  );
}

/** Those that the team kept, and then the Desk's own order. Dismissed and muted ones are not among them. */
async function storiesOf(db: Db, { from, to }: Span): Promise<DeskStory[]> {
  const days = Math.min(Math.ceil((Date.parse(to) - Date.parse(from)) / DAY), LONGEST_DAYS);
  const read = async (tab: DeskTab): Promise<DeskStory[]> =>
    (await readDesk(db, FOR_ISSUES, { tab, days, limit: MOST_READ, offset: 0 })).items;
  const marked = [...(await read('kept')), ...(await read('followed'))].filter(({ date }) => date >= from);
  return [...marked, ...(await read('open')).filter(isWeighty)];
}

async function articlesOf(db: Db, period: Period): Promise<Candidate[]> {
  const found: Candidate[] = [];
  for (const line of (await articleLines(db, FOR_ISSUES, period)).lines.slice(0, 20)) {
    const collection = ARTICLE_COLLECTIONS.find((name) => line.id.startsWith(`${name}/`));
    const id = line.id.slice(line.id.indexOf('/') + 1);
    const candidate = collection && (await ofArticle(db, { kind: 'article', collection, id }));
    if (candidate) found.push(candidate);
  }
  return found;
}

/** The weightiest first. Each sort of item gets its turn, so that no one of them fills the issue. */
export async function suggestionsFor(
  db: Db,
  span: Span,
  isWanted: (candidate: Candidate) => boolean,
): Promise<Candidate[]> {
  // An issue that closely follows another still looks back a week, since what that one had is not suggested again.
  const start = Math.min(Date.parse(span.from), Date.parse(span.to) - 7 * DAY);
  const period = { from: new Date(start).toISOString(), to: span.to, orDated: true };

  const incidents = await incidentsOf(db, period);
  // What is an incident of ours is not told a second time as news.
  const told = new Set(
    incidents
      .flatMap(({ alerts }) => alerts.flatMap((alert) => [alert, ...(alert.reports ?? [])]))
      .map(({ itemId }) => itemId),
  );
  const untold = async (list: typeof eventLines): Promise<BriefLine[]> =>
    (await list(db, FOR_ISSUES, period)).lines.filter(({ id }) => !told.has(id));
  const stories = (await storiesOf(db, period))
    .filter(({ items }) => !items.some(({ id }) => told.has(id)))
    .map(ofStory);
  const exploited = (await untold(exploitedLines)).map((line) => ({
    ...line,
    detail: ['Known to be exploited', line.detail].filter(Boolean).join(' · '),
    address: entityAddress({ type: 'cve', value: line.id }),
  }));

  const others = watchByWatch(incidents.filter(({ endangersPeople }) => !endangersPeople));
  const linesOf = (some: Incident[]): Promise<Candidate[]> =>
    Promise.all(some.map((one) => ofIncident(db, one)));

  // Each with how many it gives in a turn.
  const sorts: [Candidate[], number][] = [
    [await linesOf(incidents.filter(({ endangersPeople }) => endangersPeople)), 3],
    [await linesOf(others.filter(({ kind }) => kind !== 'vulnerability')), 2],
    [await linesOf(others.filter(({ kind }) => kind === 'vulnerability')), 2],
    [stories.filter(({ section }) => section === 'cyber'), 2],
    [await articlesOf(db, period), 2],
    [(await untold(eventLines)).map((line) => ofBriefLine('event', 'world', line)), 1],
    [stories.filter(({ section }) => section === 'world'), 1],
    [exploited.map((line) => ofBriefLine('cve', 'cyber', line)), 1],
    [
      (await untold(adviceLines))
        .filter(({ title }) => title.includes(' raised '))
        .map((line) => ofBriefLine('advice', 'world', line)),
      1,
    ],
  ];
  const wanted = sorts.map(([candidates, share]) => ({ candidates: candidates.filter(isWanted), share }));
  const turns = Array.from({ length: MOST_SUGGESTED }, (_, turn) =>
    wanted.flatMap(({ candidates, share }) => candidates.slice(turn * share, (turn + 1) * share)),
  );
  return turns.flat().slice(0, MOST_SUGGESTED);
}
