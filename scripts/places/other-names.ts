import { placeKey } from '#server/platform/places/gazetteer.ts';
import { type Town, towns } from '../countries/towns.ts';

/** Local, English, former and other common names of large cities, by country and the name that GeoNames gives. */
export const OTHER_NAMES: Record<string, Record<string, string[]>> = {
  AT: { Vienna: ['Wien', 'Viena'] },
  BE: {
    Antwerpen: ['Antwerp', 'Anvers'],
    Brugge: ['Bruges'],
    Brussels: ['Bruxelles', 'Brussel', 'Brüssel', 'Bruselas'],
    Gent: ['Ghent'],
  },
  BD: { Chittagong: ['Chattogram'] },
  CH: {
    Basel: ['Basle'],
    Bern: ['Berne'],
    Genève: ['Geneva', 'Genf', 'Ginebra', 'Ginevra'],
    Luzern: ['Lucerne'],
  },
  CN: { Beijing: ['Peking', 'Pékin', '北京'], Shanghai: ['上海'] },
  CU: { Havana: ['La Habana'] },
  CZ: { Prague: ['Praha', 'Prag', 'Praga'] },
  DE: {
    Braunschweig: ['Brunswick'],
    Hannover: ['Hanover'],
    Köln: ['Cologne'],
    Munich: ['München'],
    Nürnberg: ['Nuremberg'],
  },
  DK: { Århus: ['Aarhus'], Copenhagen: ['København', 'Kopenhagen', 'Copenhague'] },
  ES: { Sevilla: ['Seville'] },
  EG: { Cairo: ['Kairo', 'Le Caire'] },
  GB: { London: ['Londres', 'Londra'] },
  GR: { Athens: ['Athina', 'Athen', 'Athènes', 'Αθήνα'] },
  IL: { 'Tel Aviv': ['Tel Aviv-Yafo'] },
  IN: {
    Bengaluru: ['Bangalore'],
    Chennai: ['Madras'],
    Gurgaon: ['Gurugram'],
    Kolkata: ['Calcutta'],
    Mumbai: ['Bombay'],
  },
  IT: {
    Florence: ['Firenze'],
    Genoa: ['Genova'],
    Milan: ['Milano', 'Mailand'],
    Naples: ['Napoli'],
    Padova: ['Padua'],
    Rome: ['Roma', 'Rom'],
    Turin: ['Torino'],
    Venice: ['Venezia', 'Venedig', 'Venise'],
  },
  JP: { Tokyo: ['Tokio', '東京'] },
  KR: { Seoul: ['서울'] },
  KZ: { 'Nur-Sultan': ['Astana'] },
  MA: { Marrakesh: ['Marrakech'] },
  MM: { Yangon: ['Rangoon'] },
  MO: { Macau: ['Macao'] },
  MX: { 'Mexico City': ['Ciudad de México', 'CDMX'] },
  NL: { 'The Hague': ['Den Haag', "'s-Gravenhage"] },
  PA: { Panamá: ['Panama City'] },
  PL: { Kraków: ['Cracow'], Warsaw: ['Warszawa', 'Warschau', 'Varsovie'] },
  PT: { Lisbon: ['Lisboa', 'Lissabon', 'Lisbonne'] },
  RO: { Bucharest: ['București'] },
  RS: { Belgrade: ['Beograd'] },
  RU: { Moscow: ['Moskva', 'Moskau', 'Moscou', 'Москва'] },
  CA: { Québec: ['Quebec City'] },
  SA: { Mecca: ['Makkah'] },
  SE: { Göteborg: ['Gothenburg'] },
  SG: { Singapore: ['Singapur', 'Singapour'] },
  UA: {
    Kharkiv: ['Kharkov'],
    Kyiv: ['Kiev', 'Kiew', 'Київ'],
    Zaporizhia: ['Zaporizhzhia'],
    Odessa: ['Odesa'],
  },
  US: { 'New York City': ['New York', 'NYC'], 'Washington, D.C.': ['Washington'] },
  VN: { 'Ho Chi Minh City': ['Saigon', 'Ho Chi Minh'] },
  ZA: { 'Port Elizabeth': ['Gqeberha'] },
};

const UMLAUTS: Record<string, string> = { ä: 'ae', ö: 'oe', ü: 'ue', Ä: 'Ae', Ö: 'Oe', Ü: 'Ue' };

export function withUmlautsSpelledOut(name: string): string {
  return name.replace(/[äöü]/gi, (letter) => UMLAUTS[letter] ?? letter);
}

const TAKEN = new Set(towns.map(({ name }) => name));

/** "Acapulco" for Acapulco de Juárez, unless that is some other town's whole name, or only says "city" or "port". */
function withoutHonour({ name, population }: Town): string[] {
  const short = /^(?!Ciudad|Puerto|Jardines)(\S{6,}) de /.exec(name)?.[1];
  return short && population >= 100_000 && !TAKEN.has(short) ? [short] : [];
}

export function namesOf(town: Town): string[] {
  const { name, country } = town;
  const names = [name, ...(OTHER_NAMES[country]?.[name] ?? [])];
  const short = name.replace(/ (am|an der|im|upon) .*| \(.*/, '');
  const spelledOut = names.map(withUmlautsSpelledOut);
  const all = [...names, short, ...withoutHonour(town), ...spelledOut];
  return all.filter((each, index) => all.findIndex((other) => placeKey(other) === placeKey(each)) === index);
}
