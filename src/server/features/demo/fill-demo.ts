import { sql } from 'kysely';
import type { Db } from '#server/platform/db.ts';
import { derivedId } from '#server/platform/ids.ts';
import type { Portal } from '#server/platform/portal.ts';
import { signedInReader, THE_PORTAL } from '#server/platform/reader.ts';
import { MINUTE, timestamp } from '#server/platform/time.ts';
import type { AlertChanges } from '#shared/api/alerts.ts';
import type { NewSourceRequest } from '#shared/api/sources.ts';
import type { Mark } from '#shared/api/stories.ts';
import { ARTICLE_KINDS } from '#shared/articles/kinds.ts';
import { ADVICE, FEED_COLLECTIONS } from '#shared/feeds/kinds.ts';
import { WATCH_COLLECTIONS } from '#shared/watches/kinds.ts';
import { addUser, listUsers } from '../accounts/index.ts';
import { alertCollection, listAlerts } from '../alerts/index.ts';
import {
  readableArticles,
  requireArticle,
  takeReviewStep,
  upsertArticles,
  writerOf,
} from '../articles/index.ts';
import { changeMarks, readDesk } from '../briefs/index.ts';
import { addSource, updateSource } from '../collector/index.ts';
import { changeSharing } from '../exchange/index.ts';
import { pushItems, readableItems, recordAdvice } from '../feeds/index.ts';
import { storeReport } from '../partners/index.ts';
import { changeWatchlist, checkWatch, storeWatches } from '../watchlist/index.ts';
import { DEMO_ACCOUNTS } from './accounts.ts';
import { addExampleEarthquake } from './earthquake.ts';
import { addExampleBrief } from './example-brief.ts';
import { addExampleFlaws, olderExampleFlaws } from './example-flaws.ts';
import { addExampleMailingList } from './example-mailing-list.ts';
import { exampleAdvice } from './examples/advice.ts';
import { exampleArticles } from './examples/articles.ts';
import { exampleIdentity } from './examples/example.ts';
import { exampleFeeds } from './examples/feeds.ts';
import { addExampleReference } from './examples/reference.ts';
import { exampleReports } from './examples/reports.ts';
import { addExampleTripBrief } from './examples/trip-brief.ts';
import { exampleWatchlist } from './examples/watchlist.ts';
import { addExampleChains } from './routing.ts';

export async function fillDemo(portal: Portal): Promise<void> {
  const { db } = portal;
  const now = new Date();

  await addExampleWatchlist(portal, now);
  await addExampleReference(portal, olderExampleFlaws());
  await addExampleFlaws(portal);
  await addExampleMailingList(portal);

  const feeds = exampleFeeds(now);
  for (const collection of FEED_COLLECTIONS) await pushItems(portal, collection, feeds[collection]);

  await addExampleSources(portal);
  await addExampleReports(portal, now);
  for (const round of exampleAdvice(now)) {
    const changes = (await recordAdvice(db, round)).filter(({ fields }) => fields.adviceChange);
    const news = changes.map(({ key, fields }) => ({
      source: 'Example Travel Desk',
      ...fields,
      id: derivedId(key),
      example: true,
    }));
    await pushItems(portal, ADVICE, news);
  }

  await addExampleEarthquake(portal, now);
  await handleExampleAlerts(db);
  await markExampleStories(db);

  const articles = exampleArticles(now);
  const email = DEMO_ACCOUNTS.user;
  for (const kind of Object.values(ARTICLE_KINDS)) {
    const documents = articles[kind.collection].map((article) => ({ author: email, ...article }));
    await upsertArticles({ ...portal, kind, email, reader: THE_PORTAL }, documents);
  }
  await addExampleTeamwork(portal, articles);
  await addExampleChains(portal);
  await shareExampleIndicators(portal, articles.advisoryArticles[0]?.id ?? '');
  await addExampleTripBrief(portal, now);
  await spreadExampleArrivals(db);
  await addExampleBrief(portal);
}

async function shareExampleIndicators(portal: Portal, id: string): Promise<void> {
  const saved = await requireArticle(portal.db, THE_PORTAL, 'advisoryArticles', id);
  await changeSharing(portal, THE_PORTAL, saved, { shared: true, replaces: false });
}

/** The analyst restricts the RED article to themself and the admin, and asks the admin to review a draft. */
async function addExampleTeamwork(
  portal: Portal,
  articles: ReturnType<typeof exampleArticles>,
): Promise<void> {
  const { db, config } = portal;
  const [admin] = await listUsers(db);
  if (!admin || !config.firstAdmin) return;
  const { password } = config.firstAdmin;
  const [analyst] = await Promise.all([
    addUser(db, { email: DEMO_ACCOUNTS.user, password, role: 'user' }),
    addUser(db, { email: DEMO_ACCOUNTS.reader, password, role: 'reader' }),
  ]);
  const caller = { ...(await signedInReader(db, analyst)), ...analyst };

  const red = articles.geoArticles.filter(({ tlp }) => tlp === 'RED');
  const restricted = red.map(({ id }) => ({ id, readers: [analyst.id, admin.id] }));
  await upsertArticles(writerOf(portal, ARTICLE_KINDS.geoArticles, caller), restricted);

  const note =
    'The help desk has confirmed both calls. Is the advice clear enough to go out today? (example)';
  for (const { id } of articles.advisoryArticles.filter(({ draft }) => draft)) {
    const writer = writerOf(portal, ARTICLE_KINDS.advisoryArticles, caller);
    await takeReviewStep(writer, caller, id, { action: 'request', reviewer: admin.id, note });
  }
}

/** Comes before the example items, so that their alerts are raised by matching, as real ones are. */
async function addExampleWatchlist({ db, onWatchesSaved }: Portal, now: Date): Promise<void> {
  const watchlist = exampleWatchlist(now);
  const watches = WATCH_COLLECTIONS.flatMap((collection) =>
    (watchlist[collection] ?? []).map((fields, index) =>
      checkWatch(collection, { ...fields, ...exampleIdentity(collection, index) }),
    ),
  );
  await changeWatchlist(db, (trx) => storeWatches(trx, watches));
  await onWatchesSaved();
}

async function handleExampleAlerts(db: Db): Promise<void> {
  const [user] = await listUsers(db);
  if (!user) return;

  const changesByTitle: Record<string, AlertChanges> = {
    'River floods': { assignee: user.email, note: 'The plant is dry. The access road closes tonight.' },
    'Substation fault': {
      status: 'confirmed',
      assignee: user.email,
      note: 'The office is on its generator.',
    },
    'Ammonia leak': { status: 'dismissed', note: 'The terminal is upwind, and outside the cordon.' },
    'Transfer fixes a bug': { status: 'dismissed', note: 'Patched last week.' },
  };
  for (const [title, changes] of Object.entries(changesByTitle)) {
    const { items } = await listAlerts(db, THE_PORTAL, { filters: { q: [title] }, limit: 1, offset: 0 });
    for (const { id } of items)
      await alertCollection(db).writes?.update(id, changes, { ...THE_PORTAL, ...user });
  }
}

async function markExampleStories(db: Db): Promise<void> {
  const marksByWords: Record<string, Partial<Mark>> = {
    'invoice portal': { status: 'kept' },
    'Kessary Strait': { followed: true },
  };
  for (const [q, marked] of Object.entries(marksByWords)) {
    const desk = await readDesk(db, THE_PORTAL, { tab: 'open', days: 7, q, limit: 1, offset: 0 });
    const changes = desk.items.map(({ id, mark, items }) => ({
      id,
      from: mark,
      to: { ...mark, ...marked, seenThrough: Math.max(...items.map(({ arrival }) => arrival)) },
    }));
    await changeMarks(db, THE_PORTAL, changes, DEMO_ACCOUNTS.user);
  }
}

/** Generic kinds only: a kind such as `usgs` would credit a real publisher with invented items. */
const SOURCES: Omit<NewSourceRequest, 'url'>[] = [
  { name: 'Example Hazard Watch', kind: 'georss' },
  { name: 'Example Security Daily', kind: 'rss', collection: 'cyber_news' },
  { name: 'Example Wire', kind: 'rss', collection: 'geo_news' },
  { name: 'Example Travel Desk', kind: 'rss', collection: 'travel_advice' },
];

/** They have no address, so nothing is ever requested. */
async function addExampleSources(portal: Portal): Promise<void> {
  const { db } = portal;
  for (const [index, source] of SOURCES.entries()) {
    const { id } = await addSource(portal, { ...source, url: null });
    await updateSource(db, id, { lastOutcome: 'ok', lastSuccessAt: timestamp(-(4 + 3 * index) * MINUTE) });
  }
}

async function addExampleReports(portal: Portal, now: Date): Promise<void> {
  const source = await addSource(portal, { name: 'Example Sharing Group', kind: 'taxii', url: null });
  await updateSource(portal.db, source.id, { lastOutcome: 'ok', lastSuccessAt: timestamp(-16 * MINUTE) });
  for (const report of exampleReports(now)) {
    const original = { name: `${report.key}.json`, content: Buffer.from(JSON.stringify(report, null, 2)) };
    await storeReport(portal, { source, report, original, isBacklog: true });
  }
}

/** The examples are all stored at once. This spreads them over the briefs, as if each had come on its own date. */
async function spreadExampleArrivals(db: Db): Promise<void> {
  const [items, articles] = [readableItems(db, THE_PORTAL), readableArticles(db, THE_PORTAL)];
  const itemDate = items.select('date').where('seq', '=', sql.ref<number>('itemSeq')).$asScalar();
  const articleDate = articles
    .select('createdAt')
    .where(sql`cast(seq as text)`, '=', sql.ref('key'))
    .$asScalar();
  await db
    .updateTable('arrivals')
    .set({ at: itemDate })
    .where(itemDate, '>', '')
    .where('at', '>', itemDate)
    .execute();
  await db
    .updateTable('arrivals')
    .set({ at: articleDate, kind: 'arrived' })
    .where('stream', '=', 'articles')
    .execute();
}
