import fc from 'fast-check';
import { expect, test } from 'vitest';
import { groupNearby, zoomThatSplits } from './groups.ts';

function pixel({ latitude, longitude }, zoom) {
  const side = 256 * 2 ** zoom;
  const north = Math.log(Math.tan(Math.PI / 4 + (latitude * Math.PI) / 360));
  return [(longitude / 360 + 0.5) * side, (0.5 - north / (2 * Math.PI)) * side];
}

function pixelsApart(one, other, zoom) {
  const [[x1, y1], [x2, y2]] = [pixel(one, zoom), pixel(other, zoom)];
  return Math.hypot(x1 - x2, y1 - y2);
}

const degrees = (limit) => fc.integer({ min: -limit * 100, max: limit * 100 }).map((value) => value / 100);
const spots = fc.array(fc.record({ latitude: degrees(85), longitude: degrees(180) }), { size: 'large' });

test('groups as comparing every spot with every group does', () => {
  fc.assert(
    fc.property(spots, fc.integer({ min: 1, max: 6 }), (all, zoom) => {
      const expected = [];
      for (const spot of all) {
        const near = expected.find(([first]) => pixelsApart(first, spot, zoom) <= 48);
        if (near) near.push(spot);
        else expected.push([spot]);
      }
      expect(groupNearby(all, zoom).map(({ members }) => members)).toEqual(expected);
    }),
    { numRuns: 30 },
  );
});

test('a group stands among its members, at a pole too', () => {
  const members = [
    { latitude: 90, longitude: 10 },
    { latitude: 88, longitude: 12 },
  ];
  expect(groupNearby(members, 2)).toEqual([{ latitude: 89, longitude: 11, members }]);
});

test('a group comes apart at the zoom that is given for it, unless its members are on one spot', () => {
  const here = { latitude: 51.5, longitude: 0 };
  const pair = [here, { latitude: 51.5, longitude: 0.01 }];
  expect(groupNearby(pair, 2)).toHaveLength(1);
  expect(groupNearby(pair, zoomThatSplits(pair, 2, 18))).toHaveLength(2);
  expect(zoomThatSplits([here, here], 2, 18)).toBeUndefined();
});
