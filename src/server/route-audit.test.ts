import { expect, test } from 'vitest';
import { ARTICLE_COLLECTIONS } from '#shared/articles/kinds.ts';
import { FEED_COLLECTIONS } from '#shared/feeds/kinds.ts';
import { WATCH_COLLECTIONS } from '#shared/watches/kinds.ts';
import { bindIdentity } from './features/accounts/sso/identities.ts';
import { previewOf, readDraft } from './testing/brief-draft.ts';
import { createClient } from './testing/client.ts';
import { exampleIssue } from './testing/example-issue.ts';
import { startMailbox } from './testing/mailbox.ts';
import { PASSWORD, startPortal } from './testing/portal.ts';
import { addPartner } from './testing/reports.ts';
import { appCode } from './testing/second-factor.ts';
import { rssOf } from './testing/sources.ts';
import { startUpstream } from './testing/upstream.ts';

/** The routes that need no entry, by the reason. */
const EXEMPT = {
  'It only refuses': /\*$|\/collections\/(:name|users)/,
  'It changes nothing':
    /^\w+ \/(mcp|api\/ask|api\/ask\/stream|api\/look-up|api\/auth\/link|api\/(sources|products)\/preview)$/,
  'It is private, and the browser does it unasked':
    /\/api\/(unsaved\/:id|feeds\/:name\/visit|auth\/refresh)$/,
  'It only clears marks that the reader alone sees': /\/api\/(feeds\/\w+\/seen|notices\/:id)$/,
  'Nothing changes until the code is confirmed': /\/api\/account\/second-factor$/,
};

const PLACE = { latitude: 48.85, longitude: 2.35 };
const REPORT = {
  ...PLACE,
  title: 'Fire',
  category: 'Fire',
  level: 'severe',
  event_date: new Date().toISOString(),
};
/** A watch, and a spreadsheet of one. */
const WATCHES = {
  sites: [{ name: 'Plant', ...PLACE }, 'Name,Latitude,Longitude\nDepot,1,2'],
  trips: [
    { traveller: 'Traveller', legs: [{ place: 'Paris', ...PLACE, from: '2031-01-01', to: '2031-01-02' }] },
    'Traveller,City,Country,From,To\nOther,Lyon,France,2031-01-01,2031-01-02',
  ],
  suppliers: [{ name: 'Acme' }, 'Name\nInitech'],
  products: [{ name: 'Gateway' }, 'Name\nRouter'],
  countries: [{ country: 'FR' }, 'Country\nSpain'],
  keywords: [{ keyword: 'curfew' }, 'Keyword\nstrike'],
};

const walked = new Set<string>();

/** Gives a function that calls a route, and fails unless that succeeds and adds an entry. */
function auditing({ db }, client) {
  const count = async () =>
    (await db.selectFrom('audit').select('seq').where('who', '!=', 'system').execute()).length;
  return async (route, { body = undefined, query = '', ...params } = {}) => {
    const [method, url] = route.split(' ');
    const before = await count();
    const answer = await client.send(method, url.replace(/:(\w+)/g, (_, name) => params[name]) + query, body);
    expect(answer.status, `${route}: ${JSON.stringify(answer.body)}`).toBeLessThan(300);
    expect(await count(), `${route} leaves an entry`).toBeGreaterThan(before);
    walked.add(route);
    return answer.body;
  };
}

async function walkDocuments(portal) {
  await portal.user('reviewer@example.com');
  const call = auditing(portal, portal.admin);
  for (const name of [...ARTICLE_COLLECTIONS, ...FEED_COLLECTIONS, ...WATCH_COLLECTIONS]) {
    const path = `/api/collections/${name}`;
    const [body, sheet] = WATCHES[name] ?? [{ title: 'One' }];
    const { id } = await call(`POST ${path}`, { body });
    await call(`PATCH ${path}/:id`, { id, body: { remark: 'Changed' } });
    await call(`POST ${path}/batch`, { body: { items: [{ id, remark: 'Changed again' }] } });
    await call(`DELETE ${path}/:id`, { id });
    if (sheet) {
      await call(`POST /api/import/${name}`, { body: sheet });
      await call(`GET /api/export/${name}`);
    } else if (FEED_COLLECTIONS.includes(name)) {
      await call(`GET /api/feeds/${name}/export`);
    } else {
      await call(`POST ${path}/:id/undelete`, { id });
      await call(`POST ${path}/:id/revisions/:version/restore`, { id, version: 1 });
      await call(`GET ${path}/:id/export`, { id, query: '?format=md' });
      await call(`PATCH ${path}/:id/indicators`, { id, body: { exclude: [] } });
      const { id: published } = await call(`POST ${path}`, { body: { draft: false } });
      await call(`PUT ${path}/:id/indicators`, { id: published, body: { shared: true } });
      await call(`POST ${path}/:id/review`, { id, body: { action: 'request' } });
      const comment = await call(`POST ${path}/:id/comments`, { id, body: { text: 'Why?' } });
      await call(`DELETE ${path}/:id/comments/:commentId`, { id, commentId: comment.id });
      await portal.admin.delete(`${path}/${id}`);
      await call('DELETE /api/trash/:collection/:id', { collection: name, id });
    }
  }
  const file = await call('POST /api/attachments', { query: '?name=notes.txt', body: 'Notes' });
  await call('GET /api/attachments/:id', { id: file.id });
  await call('POST /api/import/firestore', { body: { geoArticles: { old: { title: 'Old' } } } });
}

async function walkRestricted(portal) {
  const [author, heir] = [await portal.user('author@example.com'), await portal.user('heir@example.com')];
  const call = auditing(portal, author);
  const { id } = await call('POST /api/collections/geoArticles', { body: { readers: [author.id] } });
  await call('POST /api/printed/:collection/:id', { collection: 'geoArticles', id });
  const [sealed] = (await portal.admin.get('/api/restricted')).body.items;
  await auditing(portal, portal.admin)('POST /api/restricted/:id/hand-over', {
    id: sealed.id,
    body: { to: heir.id },
  });
}

async function walkReportsAndAlerts(portal) {
  const call = auditing(portal, portal.admin);
  await portal.admin.post('/api/collections/sites', WATCHES.sites[0]);
  const { id } = await call('POST /api/events/reports', { body: REPORT });
  await call('PUT /api/events/reports/:id', { id, body: { ...REPORT, title: 'Large fire' } });
  await call('PATCH /api/events/reports/:id', { id, body: { description: 'Spreading' } });

  const [alert] = (await portal.admin.get('/api/collections/alerts')).body.items;
  await call('PATCH /api/collections/alerts/:id', { id: alert.id, body: { note: 'Called the plant' } });
  const answer = { watchId: alert.watchId, watchCollection: 'sites', state: 'safe' };
  await call('POST /api/incidents/:id/roll-call', { id: alert.id, body: answer });
  const confirmed = { incidents: [{ id: alert.id }], changes: { status: 'confirmed' } };
  await call('POST /api/incidents/bulk', { body: confirmed });
  await call('POST /api/alerts/bulk', { body: { ids: [alert.id], changes: { status: 'dismissed' } } });
  await call('POST /api/alerts/:id/advisory', { id: alert.id });
  await call('DELETE /api/events/reports/:id', { id });

  await portal.admin.post('/api/collections/keywords', { id: 'tarn', keyword: 'Tarn' });
  await portal.admin.post('/api/collections/geo_news', { title: 'Tarn floods' });
  const [named] = (await portal.admin.get('/api/collections/alerts?watchId=tarn')).body.items;
  const exclusion = await call('POST /api/alerts/:id/exclusions', { id: named.id });
  await call('DELETE /api/exclusions/:id', { id: exclusion.id });
  await call('PATCH /api/vulnerabilities/:cve', { cve: 'CVE-2099-0001', body: { state: 'affected' } });
}

async function walkTripBriefs(portal) {
  const call = auditing(portal, portal.admin);
  const trip = (await portal.admin.post('/api/collections/trips', WATCHES.trips[0])).body;
  const { id } = await call('POST /api/trips/:id/brief', { id: trip.id, body: { approvedBy: 'Director' } });
  await call('DELETE /api/trip-briefs/:id', { id });
}

async function walkIntake(portal) {
  const call = auditing(portal, portal.admin);
  await call('POST /api/import/report', { body: 'Heron calls 203.0.113.7.' });
  await (await addPartner(portal))();
  const [{ id }] = (await portal.admin.get('/api/intake')).body.items;
  await call('GET /api/intake/:id/original', { id });
  await call('PATCH /api/intake', { body: { items: [{ id }], state: 'dismissed' } });
  await call('POST /api/intake/:id/accept', { id });
}

async function walkDesk(portal) {
  const call = auditing(portal, portal.admin);
  const items = [
    { id: 'port', title: 'Port shuts' },
    { id: 'dam', title: 'Dam bursts' },
  ];
  await portal.admin.post('/api/collections/geo_news/batch', { items });
  const stories = (await portal.admin.get('/api/desk')).body.items;
  const [{ id, mark }] = stories;
  await call('POST /api/desk/marks', {
    body: { changes: [{ id, from: mark, to: { ...mark, status: 'kept' } }] },
  });
  const joined = await call('POST /api/stories/join', { body: { ids: stories.map((story) => story.id) } });
  const { before } = await call('POST /api/stories/:id/split', {
    id: joined.id,
    body: { items: [{ collection: 'geo_news', id: 'dam' }] },
  });
  await call('POST /api/stories/restore', { body: before });
  const { mute } = await call('POST /api/desk/mutes', { body: { kind: 'term', value: 'webinar' } });
  await call('DELETE /api/desk/mutes/:id', { id: mute.id });
}

async function walkBriefs(portal) {
  const call = auditing(portal, portal.admin);
  await call('POST /api/brief-draft/lines', { body: { kind: 'entity', type: 'country', value: 'PE' } });
  await call('POST /api/brief-draft/suggestions', { body: { isFirst: true } });
  const [{ id }] = (await readDraft(portal.admin)).lines;
  await call('PATCH /api/brief-draft/lines/:id', { id, body: { isIn: false } });
  await call('PATCH /api/brief-draft', { body: { formId: 'one', changes: { judgements: 'All is well.' } } });
  const { number } = await call('POST /api/briefs', { body: await previewOf(portal.admin) });
  await call('DELETE /api/briefs/:number', { number });
}

async function walkAdministration(portal) {
  const call = auditing(portal, portal.admin);
  const feed = rssOf({ title: 'Port shuts' });
  const url = (await startUpstream()).serve('/feed', feed);
  const source = await call('POST /api/sources', {
    body: { name: 'Wire', kind: 'rss', url, collection: 'geo_news' },
  });
  await call('PATCH /api/sources/:id', { id: source.id, body: { paused: true } });
  await call('POST /api/sources/:id/run', { id: source.id });
  await call('POST /api/sources/:id/upload', { id: source.id, body: feed });
  const opml = await call('GET /api/sources/export');
  await call('DELETE /api/sources/:id', { id: source.id });
  await call('POST /api/import/opml', { body: opml });

  const { id } = await call('POST /api/channels', { body: { name: 'Desk', kind: 'slack', url } });
  await call('PATCH /api/channels/:id', { id, body: { ceiling: 'RED' } });
  await call('POST /api/channels/:id/test', { id });
  const steps = [{ kind: 'channel', id, afterMinutes: 15 }];
  const chain = await call('POST /api/escalation-chains', { body: { name: 'People', steps } });
  await call('PATCH /api/escalation-chains/:id', { id: chain.id, body: { name: 'Duty' } });
  await call('DELETE /api/escalation-chains/:id', { id: chain.id });
  await call('DELETE /api/channels/:id', { id });

  const retention = (await portal.admin.get('/api/settings/retention')).body;
  const model = { enabled: true, url, model: 'small' };
  await call('PATCH /api/settings', { body: { trashDays: 3 } });
  await call('PUT /api/settings/cve-service', { body: { url: `${url}/{id}` } });
  await call('PUT /api/settings/retention', { body: { ...retention, geo_news: 9 } });
  await call('PUT /api/settings/model', { body: model });
  await call('POST /api/settings/model/test', { body: model });
  await call('GET /api/audit/export');
}

async function walkMailing(portal) {
  const call = auditing(portal, portal.admin);
  const issue = { number: 99, id: 'mailed', tlp: 'CLEAR', issuerId: 'someone' };
  const data = JSON.stringify({ ...exampleIssue(1), ...issue });
  await portal.db
    .insertInto('brief_issues')
    .values({ ...issue, data })
    .execute();
  const body = { emails: ['chair@board.example'] };
  await call('POST /api/mailing-list', { body });
  await call('GET /api/briefs/:number/export', issue);
  await call('POST /api/briefs/:number/mail', { ...issue, body });
  await call('DELETE /api/mailing-list/:id', (await portal.admin.get('/api/mailing-list')).body.items[0]);
}

async function walkAccounts(portal) {
  const email = 'new@example.com';
  const client = createClient(portal.app.localUrl);
  const [asAdmin, asUser] = [auditing(portal, portal.admin), auditing(portal, client)];
  const invite = (address) => asAdmin('POST /api/invitations', { body: { email: address, role: 'user' } });
  const token = (await invite(email)).link.split('#')[1];
  await asUser('POST /api/auth/link/password', { body: { token, password: PASSWORD } });
  await invite('other@example.com');
  const [invitation] = (await portal.admin.get('/api/invitations')).body.items;
  await asAdmin('DELETE /api/invitations/:id', { id: invitation.id });

  const signIn = { body: { email, password: PASSWORD } };
  await asUser('POST /api/auth/sign-in/email', signIn);
  await asUser('POST /api/auth/sign-in/email', signIn);
  await client.signIn(email, PASSWORD);
  const other = (await client.get('/api/account/sign-ins')).body.items.find(({ current }) => !current);
  await asUser('DELETE /api/account/sign-ins/:id', { id: other.id });
  await asUser('DELETE /api/account/sign-ins');
  await asUser('DELETE /api/tokens/:id', await asUser('POST /api/tokens', { body: { name: 'Script' } }));
  const { preferences } = (await client.get('/api/notifications')).body;
  await asUser('PUT /api/notifications', { body: { ...preferences, hour: 9 } });
  await asUser('POST /api/notifications/test');

  const password = 'another long passphrase';
  await asUser('POST /api/account/password', {
    body: { currentPassword: PASSWORD, newPassword: password, endOtherSignIns: false },
  });
  async function enrol() {
    const { seed } = (await client.post('/api/account/second-factor', { password })).body;
    return (await asUser('POST /api/account/second-factor/confirm', { body: { code: appCode(seed) } }))
      .recoveryCodes;
  }
  const [first, second] = await enrol();
  const elsewhere = createClient(portal.app.localUrl);
  await elsewhere.signIn(email, password);
  await auditing(portal, elsewhere)('POST /api/auth/sign-in/second-factor', { body: { code: first } });
  const renewed = await asUser('POST /api/account/second-factor/recovery-codes', {
    body: { password, code: second },
  });
  await asUser('POST /api/account/second-factor/remove', {
    body: { password, code: renewed.recoveryCodes[0] },
  });
  await enrol();

  const { id } = (await client.get('/api/auth/session')).body.user;
  await asUser('POST /api/auth/sign-out');
  await asAdmin('DELETE /api/users/:id/sign-ins', { id });
  await asAdmin('DELETE /api/users/:id/second-factor', { id });
  await bindIdentity(portal.db, id, { issuer: 'https://login.example', subject: 'new' });
  await asAdmin('DELETE /api/users/:id/single-sign-on', { id });
  await asAdmin('POST /api/users/:id/password-reset', { id });
  await asAdmin('PATCH /api/users/:id', { id, body: { role: 'admin' } });
  await asAdmin('PUT /api/sign-in-policy', { body: { requireSecondFactor: true } });
}

// A new route that writes or exports fails this test until it is walked above, or is exempt.
test('every write and every download leaves an audit entry', { timeout: 180_000 }, async () => {
  const empty = await startPortal({
    WATCHFLOOR_ADMIN_EMAIL: undefined,
    WATCHFLOOR_ADMIN_PASSWORD: undefined,
  });
  const setUp = { token: empty.app.setUpUrl.split('#')[1], email: 'first@example.com', password: PASSWORD };
  await auditing(empty, empty.visitor)('POST /api/set-up', { body: setUp });

  await walkMailing(await startPortal({ SMTP_URL: (await startMailbox()).url }));

  const portal = await startPortal();
  for (const walk of [
    walkDocuments,
    walkRestricted,
    walkReportsAndAlerts,
    walkDesk,
    walkBriefs,
    walkAdministration,
    walkIntake,
    walkTripBriefs,
    walkAccounts,
  ])
    await walk(portal);

  const missed = portal.app.routes
    .map(({ method, url }) => `${method} ${url}`)
    .filter((route) => /^(POST|PUT|PATCH|DELETE) |^GET .*\/(export|attachments)\b/.test(route))
    .filter((route) => !walked.has(route) && !Object.values(EXEMPT).some((pattern) => pattern.test(route)));
  expect(missed).toEqual([]);
});
