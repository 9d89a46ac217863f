import { previewOf } from './brief-draft.ts';
import type { Client } from './client.ts';

/** The stored formats were written with these, so they never change. */
export const EXAMPLE = {
  secret: 'an invented secret, for example data only',
  email: 'admin@example.com',
  password: 'a long test passphrase',
  article: '/api/collections/geoArticles/example',
  title: 'Invented example: Żółć 港口 🚢 "closed"\u2028\\ \0',
  file: Buffer.from(Array.from({ length: 256 }, (_, byte) => byte)),
};

/** A little invented data of each sort, added as an admin would. */
export async function addExampleData(admin: Client): Promise<void> {
  async function send(method: string, path: string, body: unknown): Promise<unknown> {
    const answer = await admin.send(method, path, body);
    if (answer.status >= 300) throw new Error(`${path} answered ${JSON.stringify(answer.body)}`);
    return answer.body;
  }
  const file = await send('POST', '/api/attachments?name=example.bin', EXAMPLE.file);
  const article = { id: 'example', title: 'Invented', draft: false, attachments: [file] };
  await send('POST', '/api/collections/geoArticles', article);
  await send('PATCH', EXAMPLE.article, { title: EXAMPLE.title });
  await send('POST', '/api/collections/suppliers', { name: 'Example Freight' });
  await send('POST', '/api/collections/ransomlook_news/batch', {
    items: [{ id: 'example', victim: 'Example Freight', date: new Date().toISOString() }],
  });
  await send('PATCH', '/api/vulnerabilities/CVE-2099-0001', { state: 'affected', owner: EXAMPLE.email });
  await send('POST', '/api/mailing-list', { emails: ['chair@board.example'] });
  const assessment = { subSection: 'country-threat-assessment', countries: ['IS'], conclusion: 'Go by air.' };
  await send('POST', '/api/collections/geoArticles', { ...assessment, title: 'Example visit', draft: false });
  const leg = { place: 'Akureyri', latitude: 65.68, longitude: -18.09, from: '2020-01-01', to: '2020-01-02' };
  await send('POST', '/api/collections/trips', { id: 'example', traveller: 'Example auditor', legs: [leg] });
  await send('POST', '/api/trips/example/brief', {
    approvedBy: 'Example director',
    conditions: 'Call daily.',
  });
  const place = { latitude: 38.6, longitude: 27.4 };
  await send('POST', '/api/collections/sites', { id: 'example', name: 'Example plant', ...place });
  const quake = { title: 'Invented earthquake', category: 'Geological', severity: 'M 6.1', magnitude: 6.1 };
  await send('POST', '/api/collections/scraped_events', { ...quake, ...place });
  const [incident] = (await admin.get('/api/incidents?watchCollection=sites')).body.items;
  const answer = { watchId: 'example', watchCollection: 'sites', state: 'safe' };
  await send('POST', `/api/incidents/${incident.id}/roll-call`, answer);
  await send('POST', '/api/brief-draft/lines', { kind: 'article', collection: 'geoArticles', id: 'example' });
  await send('PATCH', '/api/brief-draft', {
    formId: 'example',
    changes: { judgements: 'An invented judgement.' },
  });
  await send('POST', '/api/briefs', await previewOf(admin));
  await send('POST', '/api/brief-draft/lines', { kind: 'entity', type: 'country', value: 'PE' });
  await send('POST', '/api/channels', {
    kind: 'webhook',
    name: 'Example hook',
    url: 'http://127.0.0.1/example',
    enabled: false,
    lowestLevel: 'severe',
  });
  const { items: channels } = (await admin.get('/api/channels')).body;
  await send('POST', '/api/escalation-chains', {
    name: 'Example chain',
    steps: [{ kind: 'channel', id: channels.at(-1).id, afterMinutes: 15 }],
  });
}
