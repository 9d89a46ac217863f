import { expect, it } from 'vitest';
import { COUNTRIES } from './countries.ts';
import { readCountry } from './read-country.ts';

const WRITTEN = {
  DE: [
    'Deutschland',
    'DEU',
    'deu',
    '276',
    'Allemagne',
    'Germany (DE)',
    'DE - Germany',
    'Federal Republic of Germany',
  ],
  AT: ['Österreich', 'OSTERREICH', 'Oesterreich'],
  CH: ['Schweiz', 'Suisse', 'Schweiz/Suisse/Svizzera'],
  JP: ['日本'],
  UA: ['Україна'],
  EG: ['مصر', 'Egypt, Arab Rep.'],
  KR: [
    'Korea, Republic of',
    'Korea (the Republic of)',
    'Korea, South',
    'Korea, Rep.',
    '대한민국',
    'Südkorea',
  ],
  KP: ["Korea, Democratic People's Republic of", 'Korea, North', 'Korea, Democratic Republic'],
  CD: ['Congo, The Democratic Republic of the', 'Congo (Kinshasa)', 'Congo, Democratic Republic'],
  CG: ['Congo, Republic of the'],
  TZ: ['Tanzania, United Republic of'],
  BO: ['Bolivia, Plurinational State of'],
  NL: ['Netherlands (Kingdom of the)', 'Nederland', 'Pays-Bas'],
  TW: ['Taiwan, Province of China'],
  VG: ['Virgin Islands, British'],
  HK: ['Hong Kong, China', 'Hong Kong SAR', 'China, Hong Kong SAR', 'Hongkong'],
  PR: ['Puerto Rico (US)', 'Puerto Rico, United States'],
  RE: ['La Réunion, France'],
  GB: ['Scotland, UK', 'Royaume-Uni', 'GBR'],
  US: ['EE.UU.', 'Vereinigte Staaten', 'États-Unis'],
};

it.each(Object.entries(WRITTEN).flatMap(([code, names]) => names.map((name) => [name, code])))(
  '%s is %s',
  (name, code) => expect(readCountry(name)?.code).toBe(code),
);

it.each(['', '()', 'Atlantis', 'France, Germany', 'Republic of', 'Bavaria', 'N/A', 'EU'])(
  '"%s" is no one country',
  (name) => expect(readCountry(name)).toBeNull(),
);

it('reads every name and code of the country table as its own country', () => {
  for (const country of COUNTRIES) {
    for (const name of [country.code, country.name, ...country.otherNames])
      expect(readCountry(name)).toBe(country);
  }
});
