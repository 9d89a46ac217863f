import { sql } from 'kysely';
import { OFF_THREAD } from '#server/platform/database/driver.ts';
import type { Db, Tables } from '#server/platform/db.ts';
import type { Reader } from '#server/platform/reader.ts';
import { timestamp } from '#server/platform/time.ts';
import type { FlawStage } from '#shared/flaws.ts';
import { catalogueAlerts, readableFlaws } from './readable.ts';

/* Where each vulnerability stands is worked out as it is read, from its alerts, the catalogue and what people said. */

export type Decisions = Tables['alert_flaws'];
type Entry = Pick<Tables['exploited_cves'], 'name' | 'vendor' | 'product' | 'dueDate' | 'ransomware'>;

/** Counts of its alerts: all, those not dismissed, and those of them that call for work. */
interface Matches {
  products: number;
  undismissed: number;
  pressing: number;
}

export interface Standing {
  decisions: Decisions;
  entry: Entry | undefined;
  productCount: number;
  stage: FlawStage | null;
  dueDate: string | null;
  overdue: boolean;
}

const NO_MATCHES: Matches = { products: 0, undismissed: 0, pressing: 0 };

/**
 * An alert calls for work if it was raised. A quiet one does only if the match is sure, and the catalogue's due date
 * was still ahead when it was made. So a product's past never becomes overdue work merely by being watched.
 */
const IS_PRESSING = sql`(alerts.quiet = 0 or (alerts.confidence = 'strong'
  and ${sql.ref('exploited_cves.dueDate')} >= substr(${sql.ref('alerts.raisedAt')}, 1, 10)))`;
const IS_UNDISMISSED = sql`alerts.status != 'dismissed'`;

/** Every vulnerability that is in a stage. The catalogue's size and people's own work bound their number. */
export async function allStandings(db: Db, reader: Reader): Promise<Standing[]> {
  const read = await readFacts(db, reader);
  return read.cves.map(read.standingOf).filter(({ stage }) => stage !== null);
}

/** Any CVE has one, so that a flaw can be followed before the catalogue lists it. */
export async function findStanding(db: Db, reader: Reader, cve: string): Promise<Standing> {
  return (await readFacts(db, reader, cve)).standingOf(cve);
}

async function readFacts(
  db: Db,
  reader: Reader,
  only?: string,
): Promise<{ cves: string[]; standingOf: (cve: string) => Standing }> {
  const counted = catalogueAlerts(db, reader)
    .leftJoin('exploited_cves', 'exploited_cves.cve', 'alerts.itemId')
    .select([
      'alerts.itemId as cve',
      sql<number>`count(*)`.as('products'),
      sql<number>`count(case when ${IS_UNDISMISSED} then 1 end)`.as('undismissed'),
      sql<number>`count(case when ${IS_UNDISMISSED} and ${IS_PRESSING} then 1 end)`.as('pressing'),
    ])
    .groupBy('alerts.itemId');
  const said = readableFlaws(db, reader).selectAll();
  const listed = db
    .selectFrom('exploited_cves')
    .select(['cve', 'name', 'vendor', 'product', 'dueDate', 'ransomware']);

  const matches = byCve(
    await (only ? counted.where('alerts.itemId', '=', only) : counted.withPlugin(OFF_THREAD)).execute(),
  );
  const decided = byCve(await (only ? said.where('cve', '=', only) : said).execute());
  const entries = byCve(await (only ? listed.where('cve', '=', only) : listed).execute());
  const today = timestamp().slice(0, 10);

  return {
    cves: [...new Set([...matches.keys(), ...decided.keys()])],
    standingOf(cve) {
      const decisions = decided.get(cve) ?? undecided(cve);
      const [entry, matched = NO_MATCHES] = [entries.get(cve), matches.get(cve)];
      const stage = stageOf(decisions, matched);
      const dueDate = decisions.dueDate ?? entry?.dueDate ?? null;
      const overdue = stage === 'open' && dueDate !== null && dueDate < today;
      return { decisions, entry, productCount: matched.products, stage, dueDate, overdue };
    },
  };
}

function byCve<Row extends { cve: string }>(rows: Row[]): Map<string, Row> {
  return new Map(rows.map((row) => [row.cve, row]));
}

function undecided(cve: string): Decisions {
  return { cve, state: null, stateAt: null, stateBy: null, owner: null, dueDate: null, note: '' };
}

function stageOf({ state, owner, dueDate }: Decisions, matches: Matches): FlawStage | null {
  if (state === 'mitigated') return 'mitigated';
  if (state === 'patched' || state === 'not affected') return 'closed';
  if (state || owner || dueDate || matches.pressing > 0) return 'open';
  if (matches.undismissed > 0) return 'old';
  return matches.products > 0 ? 'closed' : null;
}
