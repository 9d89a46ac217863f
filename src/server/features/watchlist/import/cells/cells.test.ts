import { expect, test } from 'vitest';
import { dayOf } from './days.ts';
import { degreesOf, kilometresOf } from './numbers.ts';

test.each([
  '-92.26',
  '-92,26',
  '−92.26',
  '92.26 W',
  'w92.26',
  '92.26° W',
  `92°15'36"W`,
  '92 15.6 W',
  '-9.226E+01',
  '－９２．２６',
  '(92.26)',
  '92,26-',
])('the longitude %s', (written) => expect(degreesOf(written, 'Longitude')).toBeCloseTo(-92.26, 6));

test.each(['91', '14.9 E', '-14.9 N', '14°61', 'about 14.9', '1.2.3', 'N'])(
  '%s is no latitude',
  (written) => {
    expect(() => degreesOf(written, 'Latitude')).toThrow(written);
  },
);

test('a radius has a unit, and its separator is never guessed', () => {
  expect(kilometresOf('100 km', 'Radius (miles)', undefined)).toBe(100);
  expect(kilometresOf('10', 'Radius (miles)', undefined)).toBe(16.093);
  expect(kilometresOf('500m', 'Radius', undefined)).toBe(0.5);
  expect(kilometresOf('1,500', '', '.')).toBe(1500);
  expect(kilometresOf('1,500', '', ',')).toBe(1.5);
  expect(() => kilometresOf('1,500', '', undefined)).toThrow('decimals or thousands');
});

test.each([
  '2027-03-25',
  '2027/3/25',
  '20270325',
  '25.03.2027',
  '3/25/27',
  '25-Mar-27',
  'March 25, 2027',
  'Thu 25th March 2027',
  '46471',
  '2027-03-25T23:00:00-05:00',
])('the day %s', (written) => expect(dayOf(written, 'From', {})).toBe('2027-03-25'));

test.each(['2027-02-30', '13/13/2027', '25 Mxr 2027', 'soon'])('%s is no day', (written) => {
  expect(() => dayOf(written, 'From', {})).toThrow('is not a date');
});
