import { type AliasedRawBuilder, type RawBuilder, sql } from 'kysely';
import { OFF_THREAD } from '#server/platform/database/driver.ts';
import { type Db, engineOf, type Tables } from '#server/platform/db.ts';
import { versionColumn } from '#server/platform/edits/edits.ts';
import type { Reader } from '#server/platform/reader.ts';
import { timestamp } from '#server/platform/time.ts';
import type { FlawStage } from '#shared/flaws.ts';
import { catalogueAlerts, readableFlaws } from './readable.ts';

/* Where each vulnerability stands is worked out as it is read, from its alerts, the catalogue and what people said. */

/** Under which its versions are stored. */
export const FLAWS_KIND = 'flaws';

export type Decisions = Tables['alert_flaws'];
type Entry = Pick<Tables['exploited_cves'], 'name' | 'vendor' | 'product' | 'dueDate' | 'ransomware'>;

/** Counts of its alerts. Each counts a part of the one before. */
interface Matches {
  products: number;
  /** Those that call for work. */
  pressing: number;
  undismissed: number;
  /** Those for which the catalogue's due date holds. */
  dated: number;
}

export interface Standing {
  decisions: Decisions;
  version: number;
  entry: Entry | undefined;
  productCount: number;
  stage: FlawStage | null;
  dueDate: string | null;
  overdue: boolean;
}

const NO_MATCHES: Matches = { products: 0, pressing: 0, undismissed: 0, dated: 0 };

/** So that a product's past never becomes overdue work merely by being watched. */
function matchCounts(db: Db): AliasedRawBuilder<number, keyof Matches>[] {
  const firstMatched = engineOf(db).jsonField('alerts.data', 'raisedAt');
  const wasInTime = sql`${sql.ref('exploited_cves.dueDate')} >= substr(${firstMatched}, 1, 10)`;
  // A quiet alert calls for work only if the match is sure, and the due date was still ahead when it was made.
  const pressing = sql`(alerts.quiet = 0 or (alerts.confidence = 'strong' and ${wasInTime}))`;
  const undismissed = sql`alerts.status != 'dismissed' and ${pressing}`;
  // An old entry is raised when ransomware takes it up. That is work, but not work that is years late.
  const dated = sql`${undismissed} and (${sql.ref('alerts.raisedAt')} = ${firstMatched} or ${wasInTime})`;
  const count = (condition: RawBuilder<unknown>): RawBuilder<number> =>
    sql`count(case when ${condition} then 1 end)`;
  return [
    sql<number>`count(*)`.as('products'),
    count(pressing).as('pressing'),
    count(undismissed).as('undismissed'),
    count(dated).as('dated'),
  ];
}

/** Every vulnerability that is in a stage. The catalogue's size and people's own work bound their number. */
export async function allStandings(db: Db, reader: Reader): Promise<Standing[]> {
  const read = await readFacts(db, reader);
  return read.cves.map(read.standingOf).filter(({ stage }) => stage !== null);
}

/** Any CVE has one, so that a flaw can be followed before the catalogue lists it. */
export async function findStanding(db: Db, reader: Reader, cve: string): Promise<Standing> {
  return (await readFacts(db, reader, [cve])).standingOf(cve);
}

export async function findStandings(db: Db, reader: Reader, cves: string[]): Promise<Standing[]> {
  return [...new Set(cves)].map((await readFacts(db, reader, cves)).standingOf);
}

async function readFacts(
  db: Db,
  reader: Reader,
  only?: string[],
): Promise<{ cves: string[]; standingOf: (cve: string) => Standing }> {
  const counted = catalogueAlerts(db, reader)
    .leftJoin('exploited_cves', 'exploited_cves.cve', 'alerts.itemId')
    .select('alerts.itemId as cve')
    .select(matchCounts(db))
    .groupBy('alerts.itemId');
  const said = readableFlaws(db, reader).selectAll().select(versionColumn(FLAWS_KIND, 'alert_flaws.cve'));
  const listed = db
    .selectFrom('exploited_cves')
    .select(['cve', 'name', 'vendor', 'product', 'dueDate', 'ransomware']);

  const matches = byCve(
    await (only ? counted.where('alerts.itemId', 'in', only) : counted.withPlugin(OFF_THREAD)).execute(),
  );
  const decided = byCve(await (only ? said.where('cve', 'in', only) : said).execute());
  const entries = byCve(await (only ? listed.where('cve', 'in', only) : listed).execute());
  const today = timestamp().slice(0, 10);

  return {
    cves: [...new Set([...matches.keys(), ...decided.keys()])],
    standingOf(cve) {
      const { version, ...decisions } = decided.get(cve) ?? { version: 1, ...undecided(cve) };
      const [entry, matched = NO_MATCHES] = [entries.get(cve), matches.get(cve)];
      const stage = stageOf(decisions, matched);
      const isUndated = stage === 'open' && matched.dated === 0 && !isTakenOn(decisions);
      const dueDate = isUndated ? null : (decisions.dueDate ?? entry?.dueDate ?? null);
      const overdue = stage === 'open' && dueDate !== null && dueDate < today;
      return { decisions, version, entry, productCount: matched.products, stage, dueDate, overdue };
    },
  };
}

function byCve<Row extends { cve: string }>(rows: Row[]): Map<string, Row> {
  return new Map(rows.map((row) => [row.cve, row]));
}

function undecided(cve: string): Decisions {
  return { cve, state: null, stateAt: null, stateBy: null, owner: null, dueDate: null, note: '' };
}

function isTakenOn({ state, owner, dueDate }: Decisions): boolean {
  return Boolean(state ?? owner ?? dueDate);
}

function stageOf(decisions: Decisions, matches: Matches): FlawStage | null {
  const { state } = decisions;
  if (state === 'mitigated') return 'mitigated';
  if (state === 'patched' || state === 'not affected') return 'closed';
  if (isTakenOn(decisions) || matches.undismissed > 0) return 'open';
  if (matches.pressing > 0) return 'closed';
  return matches.products > 0 ? 'old' : null;
}
