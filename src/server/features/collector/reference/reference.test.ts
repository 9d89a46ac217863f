import { gzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { actorsFile, epssFile, kevFile, techniquesFile } from '#server/sources/fixtures/reference-files.ts';
import { capturesAreMissing, readCapture } from '#server/testing/captures.ts';
import { startPortal } from '#server/testing/portal.ts';
import { addSource } from '#server/testing/sources.ts';
import { startUpstream } from '#server/testing/upstream.ts';
import { cveFactsOf, techniqueFactsOf } from './facts.ts';
import { actorDirectory, listExploited, missingReferences, referenceVersion } from './store.ts';

const [A, B, C] = ['CVE-2099-0001', 'CVE-2099-0002', 'CVE-2099-30003'];
const SAMPLES = {
  kev: kevFile({ cveID: A }),
  epss: epssFile(`${A},0.5,0.9`),
  attack: techniquesFile(['T9001.002', 'Lock - Picking', 'initial-access', 'stealth']),
  galaxy: actorsFile('threat-actor', { 'Slate Heron': ['Marsh Wader'] }),
};

async function start() {
  const [portal, upstream] = [await startPortal(), await startUpstream()];
  return {
    ...portal,
    upstream,
    /** Each reply comes from a source of its own. */
    collect: async (kind, reply) =>
      (await addSource(portal.admin, kind, upstream.serve('/file', reply))).run(),
    factsOf: async (id) => (await cveFactsOf(portal, [id])).get(id),
  };
}

it('knows nothing, and says so, until each kind is collected', async () => {
  const { db, collect, factsOf } = await start();
  expect(await missingReferences(db)).toEqual(['kev', 'epss', 'attack', 'galaxy']);
  expect(new Set(Object.values(await factsOf(A)))).toEqual(new Set([null]));

  for (const [kind, reply] of Object.entries(SAMPLES)) {
    expect(await collect(kind, reply)).toMatchObject({ status: 'ok', read: 1, added: 1, updated: 0 });
    expect(await missingReferences(db)).not.toContain(kind);
    expect(await collect(kind, reply)).toMatchObject({ status: 'unchanged', read: 1, added: 0, updated: 0 });
  }
  expect(await factsOf(A)).toMatchObject({
    exploited: true,
    ransomware: false,
    epss: 0.5,
    epssPercentile: 0.9,
  });
  expect(await factsOf(B)).toMatchObject({ exploited: false, epss: null });
  expect(Object.fromEntries(await techniqueFactsOf(db, ['T9001.002', 'T9002']))).toEqual({
    'T9001.002': { name: 'Lock - Picking', tactics: ['initial-access', 'stealth'] },
    T9002: { name: null, tactics: [] },
  });
});

it('replaces a whole set, and counts what changed', async () => {
  const { db, collect, factsOf } = await start();
  await collect('kev', kevFile({ cveID: A }, { cveID: B }));
  await collect('epss', epssFile(`${A},0.1,0.1`, `${B},0.2,0.2`));
  const counts = { status: 'ok', read: 3, added: 1, updated: 1, skipped: 1 };
  const later = [
    { cveID: B, knownRansomwareCampaignUse: 'Known' },
    {},
    { cveID: C, dateAdded: '2099-02-01' },
  ];
  expect(await collect('kev', kevFile(...later))).toMatchObject(counts);
  expect(await collect('epss', epssFile(`${B},0.3,0.3`, `${A},2,1`, `${C},0,0`))).toMatchObject(counts);

  expect(await factsOf(A)).toMatchObject({ exploited: false, epss: null });
  expect(await factsOf(B)).toMatchObject({ ransomware: true, dueDate: '2099-01-26', epss: 0.3 });
  expect((await listExploited(db)).map(({ cve }) => cve)).toEqual([C, B]);
  expect(await listExploited(db, '2099-02-01')).toMatchObject([{ cve: C, vendor: 'Corvane' }]);
  expect(await collect('epss', epssFile(`${B},0.3,0.3`))).toMatchObject({ status: 'ok', added: 0 });
  expect((await factsOf(C)).epss).toBeNull();
});

it.each([
  ['kev', kevFile(), kevFile({}, {}, { cveID: B })],
  ['epss', epssFile(), epssFile('x', 'y', `${B},0,0`)],
  ['attack', techniquesFile(), techniquesFile(['?', 'No id'])],
  ['galaxy', actorsFile('threat-actor', {}), actorsFile('country', { France: [] })],
])('keeps the %s data when a reply is empty, broken or of another kind', async (kind, ...unfit) => {
  const { db, collect } = await start();
  await collect(kind, SAMPLES[kind]);
  const stored = async () => [
    await db.selectFrom('reference_pages').selectAll().execute(),
    await listExploited(db),
  ];
  const before = await stored();
  const foreign = Object.values(SAMPLES).filter((reply) => reply !== SAMPLES[kind]);
  for (const reply of [...unfit, ...foreign, '', '<html>Sign in</html>', SAMPLES[kind].slice(0, -6)]) {
    const { status, error } = await collect(kind, reply);
    expect(status, reply).toBe('failed');
    expect(error).not.toContain("server's log");
  }
  expect(await stored()).toEqual(before);
});

it('lists each entry of an actor apart, without any address', async () => {
  const { db, collect } = await start();
  const versions = [await referenceVersion(db)];
  await collect(
    'attack',
    actorsFile('mitre-intrusion-set', { 'Slate Heron - G9001': ['Slate Heron', 'EX-1'] }),
  );
  await collect('galaxy', SAMPLES.galaxy);
  await collect('galaxy', actorsFile('ransomware', { 'Paper Moth': ['Marsh Wader', 'moth.onion'] }));
  versions.push(await referenceVersion(db));
  await collect('kev', SAMPLES.kev);

  expect(versions[1]).not.toBe(versions[0]);
  expect(await referenceVersion(db)).toBe(versions[1]);
  expect(await actorDirectory(db)).toEqual([
    { name: 'Slate Heron', otherNames: ['EX-1'], source: 'MITRE ATT&CK', ransomware: false },
    { name: 'Slate Heron', otherNames: ['Marsh Wader'], source: 'MISP galaxy', ransomware: false },
    { name: 'Paper Moth', otherNames: ['Marsh Wader'], source: 'MISP galaxy (ransomware)', ransomware: true },
  ]);
});

it('is previewed, uploaded, watched and deleted like any source', async () => {
  const { db, admin, upstream, factsOf } = await start();
  const url = upstream.serve('/scores', SAMPLES.epss);
  const preview = await admin.post('/api/sources/preview', { kind: 'epss', url });
  expect(preview.body).toMatchObject({ total: 1, items: [{ cve: A, epss: 0.5 }] });
  expect(await missingReferences(db)).toContain('epss');

  const source = await addSource(admin, 'epss', url);
  const upload = await admin.post(`/api/sources/${source.id}/upload`, gzipSync(SAMPLES.epss));
  expect(upload.body).toMatchObject({ status: 'ok', added: 1 });
  expect(await source.details()).toMatchObject({
    collection: 'reference',
    state: 'ok',
    intervalMinutes: 1440,
  });
  expect((await admin.delete(`/api/sources/${source.id}`)).status).toBe(204);
  expect((await factsOf(A)).epss).toBe(0.5);
});

it('answers readers from a whole set while 300,000 scores are replaced', { timeout: 120_000 }, async () => {
  const { collect, factsOf } = await start();
  const ids = Array.from(
    { length: 300_000 },
    (_, n) => `CVE-${2000 + (n % 25)}-${1000 + Math.floor(n / 25)}`,
  );
  const fileOf = (score) =>
    gzipSync(
      epssFile(
        ids
          .toSorted()
          .map((id) => `${id},${score},0.5`)
          .join('\n'),
      ),
    );
  expect(await collect('epss', fileOf(0.1))).toMatchObject({ read: 300_000, added: 300_000 });

  let result: unknown;
  const running = collect('epss', fileOf(0.2)).then((answer) => {
    result = answer;
  });
  const seen = new Set();
  while (!result) {
    seen.add((await factsOf(ids.at(-1))).epss);
    await new Promise((resolve) => setTimeout(resolve, 10));
  }
  await running;
  seen.add((await factsOf(ids.at(-1))).epss);
  expect(result).toMatchObject({ added: 0, updated: 300_000 });
  expect([...seen]).toEqual([0.1, 0.2]);
});

describe.skipIf(capturesAreMissing())('real captures', () => {
  const capture = (path) => readCapture(`sources/${path}`);

  it('withdraws what the August catalogue no longer lists', async () => {
    const { collect, factsOf } = await start();
    await collect('kev', capture('kev/kev-2025-05-22.json'));
    expect((await factsOf('CVE-2025-4664')).exploited).toBe(true);
    expect(await collect('kev', capture('kev/kev-2025-08-25.json'))).toMatchObject({
      status: 'ok',
      skipped: 0,
    });
    expect((await factsOf('CVE-2025-4664')).exploited).toBe(false);
    expect(await factsOf('CVE-2024-3400')).toMatchObject({ exploited: true, dueDate: '2024-04-19' });
  });

  it('reads both models of EPSS', async () => {
    const { collect, factsOf } = await start();
    expect(await collect('epss', capture('epss/scores-head-model-v2023.csv'))).toMatchObject({ added: 5 });
    await collect('epss', capture('epss/scores-head-model-v2025.csv'));
    expect((await factsOf('CVE-2025-9970')).epss).toBe(0.00007);
  });

  it.each([
    ['attack', 'attack/mitre-intrusion-set.json', 185, 'Diamond Sleet'],
    ['galaxy', 'misp-galaxy/threat-actor.json', 1041, 'Black Vine'],
    ['galaxy', 'misp-galaxy/ransomware.json', 2135, 'Akira'],
  ])('reads the actors of %s %s', async (kind, path, added, name) => {
    const { db, collect } = await start();
    expect(await collect(kind, capture(path))).toMatchObject({ added, skipped: 0 });
    const stored = JSON.stringify(await db.selectFrom('reference_pages').selectAll().execute());
    expect(stored).toContain(name);
    expect(stored).not.toMatch(/\.onion|:\/\//);
  });

  it('reads the techniques', async () => {
    const { db, collect } = await start();
    expect(await collect('attack', capture('attack/mitre-attack-pattern.json'))).toMatchObject({
      added: 1222,
      skipped: 0,
    });
    expect([...(await techniqueFactsOf(db, ['T1566.001', 'T1086'])).values()]).toEqual([
      { name: 'Spearphishing Attachment', tactics: ['initial-access'] },
      { name: 'PowerShell (retired)', tactics: [] },
    ]);
  });
});
