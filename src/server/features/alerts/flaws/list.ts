import { OFF_THREAD } from '#server/platform/database/driver.ts';
import { type Db, engineOf, pluck, type Rows } from '#server/platform/db.ts';
import type { Range } from '#server/platform/documents/pages.ts';
import type { Reader } from '#server/platform/reader.ts';
import type { Flaw, FlawFilters, FlawPage } from '#shared/api/flaws.ts';
import type { Page } from '#shared/api/replies.ts';
import { FLAW_STAGES } from '#shared/flaws.ts';
import { textFilter } from '#shared/text-filter.ts';
import { ownerOf } from '#shared/watches/fields.ts';
import { readableWatches } from '../../watchlist/index.ts';
import { presentFlaws, requireCve } from './present.ts';
import { catalogueAlerts } from './readable.ts';
import { allStandings, findStandings, type Standing } from './standing.ts';

const MOST_FOR_A_BRIEF = 50;
const NEVER = '9999';

export async function listFlaws(
  db: Db,
  reader: Reader,
  { stage = 'open', ...filters }: FlawFilters,
  { limit, offset }: Range,
): Promise<FlawPage> {
  const all = (await narrowed(db, reader, filters)).sort(byUrgency);
  const inStage = (wanted: string): Standing[] =>
    all.filter((each) => wanted === 'all' || wanted === each.stage || (wanted === 'overdue' && each.overdue));
  const count = (wanted: typeof stage): number => inStage(wanted).length;
  return {
    items: await presentFlaws(db, reader, inStage(stage).slice(offset, offset + limit)),
    total: count(stage),
    counts: {
      open: count('open'),
      overdue: count('overdue'),
      mitigated: count('mitigated'),
      closed: count('closed'),
      old: count('old'),
      all: all.length,
    },
  };
}

/** The first few, the longest overdue first, and how many there are. */
export async function overdueFlaws(db: Db, reader: Reader): Promise<Page<Flaw>> {
  const { items, total } = await listFlaws(
    db,
    reader,
    { stage: 'overdue' },
    { limit: MOST_FOR_A_BRIEF, offset: 0 },
  );
  return { items, total };
}

/** Those that became mitigated or patched from `since` to just `before`, and still are. The first few, and how many. */
export async function flawsFixedIn(
  db: Db,
  reader: Reader,
  { since, before }: { since: string; before: string },
): Promise<Page<Flaw>> {
  const fixed = (await allStandings(db, reader)).filter(
    ({ decisions: { state, stateAt } }) =>
      (state === 'mitigated' || state === 'patched') && stateAt && since <= stateAt && stateAt < before,
  );
  const first = fixed.sort(byUrgency).slice(0, MOST_FOR_A_BRIEF);
  return { items: await presentFlaws(db, reader, first), total: fixed.length };
}

async function narrowed(
  db: Db,
  reader: Reader,
  { cve, q, owner, watchId }: FlawFilters,
): Promise<Standing[]> {
  let found = await (cve ? findStandings(db, reader, cve.map(requireCve)) : allStandings(db, reader));
  if (watchId) {
    const cves = await cvesOf(catalogueAlerts(db, reader).where('watchId', '=', watchId));
    found = found.filter(({ decisions }) => cves.has(decisions.cve));
  }
  if (owner) {
    const email = owner.toLowerCase();
    const cves = await cvesOfProductsOwned(db, reader, email);
    found = found.filter(({ decisions }) =>
      decisions.owner ? decisions.owner === email : cves.has(decisions.cve),
    );
  }
  if (!q?.trim()) return found;
  const holds = textFilter(q);
  return found.filter(({ decisions: { cve, owner, note }, entry }) =>
    holds([cve, owner, note, entry?.name, entry?.vendor, entry?.product].map((text) => text ?? '')),
  );
}

async function cvesOf(alerts: Rows<'alerts'>): Promise<Set<string>> {
  return new Set(await pluck(alerts.select('itemId').distinct().withPlugin(OFF_THREAD)));
}

async function cvesOfProductsOwned(db: Db, reader: Reader, email: string): Promise<Set<string>> {
  const products = readableWatches(db, reader).where('collection', '=', 'products');
  const written = engineOf(db).jsonField('data', 'owner');
  // A script may have stored the address in its own way, so the spellings in use are read first.
  const all = await products
    .select((row) => row.cast<string>(written, 'text').as('owner'))
    .distinct()
    .withPlugin(OFF_THREAD)
    .execute();
  const spellings = all.filter((product) => ownerOf(product) === email).map(({ owner }) => owner);
  if (spellings.length === 0) return new Set();
  const owned = products.select('seq').where(written, 'in', spellings);
  return cvesOf(catalogueAlerts(db, reader).where('watchSeq', 'in', owned));
}

/**
 * By stage. Work goes by its due date, so the overdue come first. What is done starts from the latest,
 * and old entries from those that ransomware uses, then from the newest.
 */
function byUrgency(one: Standing, other: Standing): number {
  const rank = ({ stage }: Standing): number => FLAW_STAGES.indexOf(stage ?? 'old');
  const due = (one.dueDate ?? NEVER).localeCompare(other.dueDate ?? NEVER);
  const ransomware = (other.entry?.ransomware ?? 0) - (one.entry?.ransomware ?? 0);
  const latest = (other.decisions.stateAt ?? '').localeCompare(one.decisions.stateAt ?? '');
  const within = one.stage === 'open' ? due || ransomware : latest || ransomware || -due;
  return rank(one) - rank(other) || within || other.decisions.cve.localeCompare(one.decisions.cve);
}
