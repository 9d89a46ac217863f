import { describe, expect, it } from 'vitest';
import { COUNTRIES, findCountry, travelAdviceAddress } from './countries.ts';

describe('findCountry', () => {
  it.each([
    ['  south AFRICA ', 'ZA'],
    ['South Sudan', 'SS'],
    ['Sudan', 'SD'],
    ['Niger', 'NE'],
    ['Nigeria', 'NG'],
    ['cote d’ivoire', 'CI'],
    ['Ivory Coast', 'CI'],
    ['the Gambia', 'GM'],
    ['Bahamas, The', 'BS'],
    ['U.S.A.', 'US'],
    ['TÜRKİYE', 'TR'],
    ['Saint Kitts & Nevis', 'KN'],
    ['Congo', 'CG'],
    ['DR Congo', 'CD'],
  ])('finds %s', (name, code) => {
    expect(findCountry(name)?.code).toBe(code);
  });

  it.each(['', 'the', 'no', 'in', 'South', 'Atlantis', 'constructor'])('finds nothing for "%s"', (name) => {
    expect(findCountry(name)).toBeNull();
  });

  it('gives no name to two countries', () => {
    for (const country of COUNTRIES) {
      for (const name of [country.name, ...country.otherNames]) expect(findCountry(name), name).toBe(country);
    }
  });

  it('places a country that spans the antimeridian inside it', () => {
    const fiji = findCountry('Fiji');
    expect(fiji.latitude).toBeCloseTo(-18, 0);
    expect(fiji.longitude).toBeGreaterThan(177);
  });
});

describe('travelAdviceAddress', () => {
  it.each([
    [' Nigeria ', 'nigeria'],
    ['South Africa', 'south-africa'],
    ['United States', 'usa'],
    ['Burma', 'myanmar'],
    ['Tenerife', 'spain'],
    [' Middle Earth ', 'middle%20earth'],
    ['../a?b#c', '..%2Fa%3Fb%23c'],
    ['\ud800', '%EF%BF%BD'],
  ])('leads from "%s" to %s', (typed, slug) => {
    expect(travelAdviceAddress(typed)).toBe(`https://www.gov.uk/foreign-travel-advice/${slug}`);
  });
});
