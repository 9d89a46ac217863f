import { expect, it } from 'vitest';
import { replyOf } from '#server/testing/replies.ts';
import { countryAt } from '#shared/countries/country-at.ts';
import { readFixture } from './fixtures/read-fixture.ts';
import { who } from './who.ts';

const [notice] = JSON.parse(readFixture('who.json')).value;
const itemsWith = (changes) => who.parse(replyOf({ value: [{ ...notice, ...changes }] })).items;

it("places a notice in its country, without WHO's text", () => {
  const [{ key, fields }] = itemsWith({});
  expect([key, countryAt(fields)]).toEqual(['who:n1:KE', 'KE']);
  expect(fields.link).toBe('https://www.who.int/emergencies/disease-outbreak-news/item/2025-DON1');
  expect(JSON.stringify(fields)).not.toContain(notice.Summary);
});

it.each([
  ['Mpox, the Democratic Republic of the Congo, Kenya and Nigeria', ['CD', 'KE', 'NG']],
  ['Sudan virus disease – Uganda', ['UG']],
  ['Crimean-Congo haemorrhagic fever - Iraq', ['IQ']],
  ['Cholera - Sudan and South Sudan', ['SD', 'SS']],
  ['Measles - Viet Nam', ['VN']],
  ['Influenza - United Kingdom of Great Britain and Northern Ireland', ['GB']],
])('%s', (Title, codes) => {
  expect(itemsWith({ Title }).map((item) => item.fields.country)).toEqual(codes);
});

it('uses the overriding title only when told to', () => {
  const countryOf = (UseOverrideTitle) =>
    itemsWith({ OverrideTitle: 'Fever - Peru', UseOverrideTitle })[0].fields.country;
  expect([true, false].map(countryOf)).toEqual(['PE', 'KE']);
});

it('skips a global notice', () => {
  expect(itemsWith({ Title: 'Dengue - Global situation' })[0].problem).toBe('The notice names no country.');
});
