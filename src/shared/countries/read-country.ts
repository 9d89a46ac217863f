import { fold } from '../text.ts';
import { type Country, countryByCodeOrName } from './countries.ts';
import { countryNameKey } from './country-name-key.ts';
import spellings from './country-spellings.json' with { type: 'json' };

const LONGEST_NAME = 100;

/** By state, the territories that have a code of their own and are often written with it. */
const TERRITORIES = {
  AU: 'CC CX HM NF',
  CN: 'HK MO',
  DK: 'FO GL',
  FI: 'AX',
  FR: 'BL GF GP MF MQ NC PF PM RE TF WF YT',
  GB: 'AI BM FK GG GI GS IM IO JE KY MS PN SH TC VG',
  NL: 'AW BQ CW SX',
  NO: 'BV SJ',
  NZ: 'CK NU TK',
  US: 'AS GU MP PR UM VI',
};
const STATES = new Map(
  Object.entries(TERRITORIES).flatMap(([state, codes]) => codes.split(' ').map((code) => [code, state])),
);

/** The words around the everyday name in "Federal Republic of Germany", "Egypt, Arab Rep." or "Macao SAR". */
const FORM_OF_STATE = new RegExp(
  `\\b(${`arab bolivarian commonwealth confederation co-?operative democratic duchy federal federated federation
  federative fed grand hashemite independent islamic kingdom of oriental people.?s plurinational principality rb rep
  republic s\\.?a\\.?r socialist state sultanate union united`.replace(/\s+/g, '|')})\\b`,
  'g',
);

let codesByKey: Map<string, string> | undefined;

/** 'CN' for 'HK'. Null for a country that is not a territory of another. */
export function stateOf(code: string): string | null {
  return STATES.get(code) ?? null;
}

/**
 * The country in a field that is known to hold one, as people write it: any ISO code, its name in some 75 languages,
 * 'Korea, Republic of', 'DE - Germany' or 'Hong Kong, China'. For the server only: the table is too large for a browser.
 */
export function readCountry(written: string): Country | null {
  if (written.length > LONGEST_NAME) return null;
  const parts = written.split(/[,()/]| [-–—] /).filter((part) => part.trim() !== '');
  const inverted = [...parts.slice(1), parts[0]].join(' ');
  return called(written) ?? called(inverted) ?? agreedOn(parts) ?? withoutFormOfState(written);
}

function called(name: string): Country | null {
  const english = countryByCodeOrName(name);
  if (english) return english;
  codesByKey ??= new Map(
    Object.entries(spellings).flatMap(([code, names]) => names.split('|').map((each) => [keyOf(each), code])),
  );
  return countryByCodeOrName(codesByKey.get(keyOf(name)) ?? '');
}

/** `countryNameKey` drops the word 'and', which would leave nothing of Andorra's code, AND. */
function keyOf(name: string): string {
  return countryNameKey(name) || fold(name.trim());
}

/** The country that every part names, as in 'DE - Germany'. A territory may come with its state: 'Hong Kong, China'. */
function agreedOn(parts: string[]): Country | null {
  const named = parts.map((part) => called(part) ?? withoutFormOfState(part));
  const isMeant = (country: Country | null): boolean =>
    country !== null &&
    named.every((other) => other === country || (other !== null && other.code === stateOf(country.code)));
  return named.find(isMeant) ?? null;
}

function withoutFormOfState(name: string): Country | null {
  const bare = fold(name).replace(FORM_OF_STATE, '').trim();
  // 'Democratic' has just been removed, but it is what tells the two Congos apart, and the two Koreas.
  if (/\bdem/i.test(name) && /congo|korea/.test(bare)) return called(bare.includes('congo') ? 'CD' : 'KP');
  return bare.length > 3 ? called(bare) : null;
}
