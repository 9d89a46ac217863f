import { expect, it } from 'vitest';
import { replyOf } from '#server/testing/replies.ts';
import { EVENT_CATEGORIES } from '#shared/feeds/events.ts';
import { DEFAULT_SOURCES } from './default-sources.ts';
import { eventRow, graphRow } from './fixtures/gdelt-rows.ts';
import { readFixture } from './fixtures/read-fixture.ts';
import { SOURCE_KINDS } from './kinds.ts';

const REPLIES = {
  gdacs: ['FL', 'WF'].map((type) => readFixture('gdacs.xml').replace('>FL<', `>${type}<`)),
  usgs: [readFixture('usgs.json')],
  eonet: [
    readFixture('eonet.json'),
    readFixture('eonet.json').replace('severeStorms', 'manmade').replace('Hurricane', 'Debris'),
  ],
  who: [readFixture('who.json')],
  gdelt: [
    eventRow(),
    graphRow('Radiation leak at Lyon lab', 'MANMADE_DISASTER_RADIATION_LEAK'),
    graphRow('Gas explosion in Lyon', 'MANMADE_DISASTER_GAS_EXPLOSION'),
    graphRow('Oil spill fouls river', 'MANMADE_DISASTER_OIL_SPILL'),
    graphRow('Chemical leak shuts factory', 'MANMADE_DISASTER_CHEMICAL_SPILL'),
    graphRow('Thousands without power', 'POWER_OUTAGE'),
    graphRow('Train derails near Lyon', 'RAIL_INCIDENT'),
    graphRow('Bomb threat empties station', 'EVACUATION'),
  ],
};

it('can fill all 14 categories of the map', () => {
  const items = DEFAULT_SOURCES.flatMap(({ kind }) =>
    (REPLIES[kind] ?? []).flatMap((reply) => SOURCE_KINDS[kind].parse(replyOf(reply)).items),
  );
  const categories = items.filter((item) => !item.problem).map((item) => item.fields.category);
  expect(new Set(categories)).toEqual(new Set(EVENT_CATEGORIES));
});
