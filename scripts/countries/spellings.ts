// Writes src/shared/countries/country-spellings.json. Run: npx tsx scripts/countries/spellings.ts
import { writeFileSync } from 'node:fs';
import isoCountries from 'i18n-iso-countries';
import { COUNTRIES, findCountry } from '#shared/countries/countries.ts';
import { countryNameKey } from '#shared/countries/country-name-key.ts';
import { withUmlautsSpelledOut } from '../places/other-names.ts';

/** Everyday short forms that neither source has. */
const SHORT_FORMS: Record<string, string[]> = {
  AE: ['VAE', 'EAU'],
  CD: ['RDC', 'RD Congo', 'DR Kongo', 'Congo, Dem. Rep.'],
  CG: ['Congo, Rep.'],
  CZ: ['République tchèque', 'República Checa'],
  DE: ['BRD', 'Bundesrepublik Deutschland'],
  GB: ['Großbritannien', 'Grande-Bretagne', 'Gran Bretaña', 'Angleterre', 'Inglaterra', 'Inghilterra'],
  KP: ["Korea, Dem. People's Rep.", 'Korea, DPR'],
  KR: ['Korea', 'ROK'],
  NL: ['Holanda', 'Hollande', 'Olanda'],
  US: ['EE. UU.', 'EUA'],
};

const languages = isoCountries.getSupportedLanguages();
const cldrNames = [...languages, 'zh-Hant'].map(
  (language) => new Intl.DisplayNames(language, { type: 'region' }),
);

function namesOf(code: string): string[] {
  const names = [
    ...(SHORT_FORMS[code] ?? []),
    ...cldrNames.flatMap((names) => names.of(code) ?? []),
    ...languages.flatMap((language) => isoCountries.getName(code, language, { select: 'all' }) ?? []),
  ];
  return [...names, ...names.map(withUmlautsSpelledOut)];
}

const byKey = new Map<string, { name: string; codes: string[] }>();
for (const { code } of COUNTRIES) {
  for (const name of namesOf(code).filter((each) => !findCountry(each))) {
    const entry = byKey.get(countryNameKey(name)) ?? { name, codes: [] };
    byKey.set(countryNameKey(name), { ...entry, codes: [...new Set([...entry.codes, code])] });
  }
}

/** A name that means two countries, in one language or in two, is left out. */
const sure = [...byKey.values()].filter(({ codes }) => codes.length === 1);
const spellings = COUNTRIES.map(({ code }) => {
  const names = sure.filter(({ codes }) => codes[0] === code).map(({ name }) => name);
  return [code, [isoCountries.alpha2ToAlpha3(code), isoCountries.alpha2ToNumeric(code), ...names].join('|')];
});
writeFileSync(
  new URL('../../src/shared/countries/country-spellings.json', import.meta.url),
  `${JSON.stringify(Object.fromEntries(spellings), null, 2)}\n`,
);
console.log(`${sure.length} names in ${languages.length} languages`);
