import { describe, expect, test } from 'vitest';
import { capturesAreMissing, readCapture } from '#server/testing/captures.ts';
import { startPortal } from '#server/testing/portal.ts';
import { addSource } from '#server/testing/sources.ts';
import { startUpstream } from '#server/testing/upstream.ts';
import { replaceSet } from '../collector/index.ts';
import { rescanArticles } from '../knowledge/index.ts';

const PROFILES = '/api/collections/threatActorArticles';
const ADVISORIES = '/api/collections/advisoryArticles';

async function start() {
  const { admin, app, db } = await startPortal();
  const get = async (path, q) => (await admin.get(`${path}?${new URLSearchParams({ q })}`)).body;
  return {
    admin,
    app,
    db,
    further: (q) => get('/api/search/further', q),
    /** The titles that the search screen shows, among the cards or under the actor's other names. */
    async found(q) {
      const pages = [await get('/api/search', q), (await get('/api/search/further', q)).otherNames];
      return pages.flatMap(({ items }) => items.map(({ title }) => title)).sort();
    },
    async actorsIn(context) {
      const { id } = (await admin.post(ADVISORIES, { context })).body;
      return (await admin.get(`${ADVISORIES}/${id}/mentions`)).body.items;
    },
  };
}

describe('with invented catalogues', () => {
  const CATALOGUES = {
    'attack-groups': [
      'MITRE ATT&CK',
      { 'Zorvex Group': ['Hidden Zarn', 'ZX34', 'Quell'], Tulwar: ['Gold Tarn'], Vantik: [] },
    ],
    'threat-actors': [
      'Galaxy',
      {
        'Zorvex Group': ['Hidden Zarn', 'Grey Steppe', 'Vantik'],
        UNX2452: ['ZX34', 'Hidden Zarn'],
        'Storm-9901': ['Tulwar', 'Gold Tarn'],
        Quillon: ['Grey Steppe'],
      },
    ],
    'ransomware-groups': ['Galaxy (ransomware)', { Tulwar: ['Megazarn'], 'Quell Ransomware': [] }],
  };

  async function withProfiles(...titles) {
    const portal = await start();
    for (const [name, [source, actors]] of Object.entries(CATALOGUES)) {
      const rows = Object.entries(actors).map(([key, otherNames]) => ({
        key,
        entry: { name: key, otherNames, source },
      }));
      await replaceSet(portal.app.platform, { name, rows });
    }
    for (const title of titles) await portal.admin.post(PROFILES, { title });
    await rescanArticles(portal.db);
    return portal;
  }

  test('an actor that three catalogues list is one, and is found under the names of all three', async () => {
    const { found, further, actorsIn } = await withProfiles('Storm-9901');
    for (const name of ['Tulwar', 'gold tarn', 'Megazarn'])
      expect(await found(name), name).toEqual(['Storm-9901']);
    expect((await further('Tulwar')).sharedBy).toEqual([]);
    expect(await actorsIn('Tulwar is back.')).toMatchObject([{ ambiguous: false, entries: { length: 3 } }]);
  });

  test.each(['Zorvex', 'The Zorvex Team', 'Zorvex (ZX34)', 'Zorvex Group Profile', 'ZX34 Overview'])(
    'a profile called "%s" is found under the other names, and hides no other article',
    async (title) => {
      const { admin, db, found } = await withProfiles(title);
      await admin.post(ADVISORIES, { title: 'Warning', context: `We saw ${title} again.` });
      await rescanArticles(db);
      for (const name of ['Hidden Zarn', 'UNX2452', 'zorvex'])
        expect(await found(name), name).toEqual([title, 'Warning'].sort());
    },
  );

  test('a name that two actors share finds both and says so, without joining them', async () => {
    const { found, further, actorsIn } = await withProfiles('Zorvex', 'Quillon');
    expect(await found('Grey Steppe')).toEqual(['Quillon', 'Zorvex']);
    expect((await further('grey steppe')).sharedBy).toEqual(['Zorvex Group', 'Quillon']);
    expect(await found('Quillon')).toEqual(['Quillon']);
    expect(await actorsIn('Grey Steppe is back.')).toMatchObject([{ ambiguous: true }]);
  });

  test('two groups that ATT&CK keeps apart stay apart', async () => {
    const { further } = await withProfiles();
    expect((await further('Vantik')).sharedBy).toEqual(['Vantik', 'Zorvex Group']);
  });

  test("a ransomware that has an actor's other name is not that actor", async () => {
    const { found, further } = await withProfiles('Quell');
    expect(await found('Zorvex')).toEqual([]);
    expect((await further('Quell')).sharedBy).toEqual(['Quell Ransomware', 'Zorvex Group']);
  });
});

describe.skipIf(capturesAreMissing())('with the real catalogues', () => {
  const OTHER_NAMES = {
    OilRig: ['APT34', 'Helix Kitten', 'CHRYSENE'],
    APT29: ['NOBELIUM', 'Midnight Blizzard', 'UNC2452', 'StellarParticle'],
    Gamaredon: ['Primitive Bear', 'Shuckworm', 'Armageddon'],
    Lazarus: ['Hidden Cobra', 'Diamond Sleet'],
    'Charming Kitten': ['APT35', 'Mint Sandstorm', 'Magic Hound'],
    Akira: ['Storm-1567', 'Punk Spider'],
  };

  test('profiles are found under their other names, and only a name that is really shared is ambiguous', async () => {
    const { admin, db, found, further, actorsIn } = await start();
    for (const [kind, path] of [
      ['attack', 'attack/mitre-intrusion-set.json'],
      ['galaxy', 'misp-galaxy/threat-actor.json'],
      ['galaxy', 'misp-galaxy/ransomware.json'],
    ]) {
      const url = (await startUpstream()).serve('/file.json', readCapture(`sources/${path}`));
      await (await addSource(admin, kind, url)).run();
    }
    for (const title of [...Object.keys(OTHER_NAMES), 'APT28']) await admin.post(PROFILES, { title });
    await rescanArticles(db);

    for (const [title, names] of Object.entries(OTHER_NAMES))
      for (const name of names) expect(await found(name), name).toEqual([title]);
    expect(await found('Grizzly Steppe')).toEqual(['APT28', 'APT29']);
    expect((await further('Grizzly Steppe')).sharedBy.sort()).toEqual(['APT28', 'APT29']);
    expect(await actorsIn('Akira ransomware, OilRig and NOBELIUM')).toMatchObject(
      Array(3).fill({ ambiguous: false }),
    );
  });
});
