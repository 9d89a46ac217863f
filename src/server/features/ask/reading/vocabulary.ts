import type { Gazetteer } from '#server/platform/places/gazetteer.ts';
import { type Country, countryByCodeOrName, findCountry } from '#shared/countries/countries.ts';
import { DEMONYMS } from '#shared/countries/demonyms.ts';
import { EVENT_CATEGORIES, type EventCategory } from '#shared/feeds/events.ts';
import { wordsOf } from '#shared/words.ts';
import { isOrdinaryWord } from '../../knowledge/index.ts';

const FILLER = new Set(
  `a about affect affected affecting after again against all also am an and any anybody anyone anything are around as
  at be because been before being brief but by can could cover covered current currently d did do does doing done
  during else ever find for from get give go going got had happen happened happening has have he hello here hi his
  hit how hows i if in info information into is it its just know known last lately latest like list ll look m many
  may me mention mentioned might more most much must my near need new news next no not now of off ok okay on one or
  our ours out over past please re recent recently right s say said see seen she should show shown since so some
  something still summarise summarize summary t tell than thanks that the their them then there theres these they this
  those to up us use used ve want was we week were what whats when where wheres which who whom whos whose why will with would
  worried worry write written wrote you your
  asap impacted issue issues newest pls plz problem problems quick quickly situation sitrep status thing things
  thx tmrw tomorrow tonight top update updates`.split(/\s+/),
);

/** Security terms that the dictionary lacks. */
const JARGON = new Set(
  `botnet cisa cves cvss cyber ddos epss geopolitical geopolitics infostealer intel iocs malware ttps vuln vulns
  watchlist`.split(/\s+/),
);

/** A word that shapes a question, and says nothing of its subject. */
export function isFiller(word: string): boolean {
  return FILLER.has(word);
}

/** A company, product, place or indicator, or else a typing mistake. */
export function isName(term: string): boolean {
  return !isOrdinaryWord(term) && !JARGON.has(term);
}

const BY_DEMONYM = new Map(
  DEMONYMS.map(([word, code]) => [wordsOf(word).join(' '), countryByCodeOrName(code)]),
);

/** The phrase is in lower case, so the question as written decides between "US" and "tell us". */
export function countryCalled(phrase: string, question: string): Country | undefined {
  const isEverydayWord = /^(the )?(us|car)$/.test(phrase);
  if (isEverydayWord && !/\b(US|CAR|the us)\b/.test(question)) return undefined;
  return findCountry(phrase) ?? BY_DEMONYM.get(phrase) ?? undefined;
}

const LEAST_PEOPLE = 100_000;
/** A name that is also an everyday word needs a larger city: Manila counts, but Reading and Mobile don't. */
const LEAST_PEOPLE_OF_A_WORD = 1_000_000;

export interface City {
  /** As the question has it, in lower case. */
  phrase: string;
  country: Country;
}

/** The largest city of that name, if it is large enough to be what a question means. */
export function cityCalled(gazetteer: Gazetteer, phrase: string): City | undefined {
  const words = phrase.split(' ');
  const [largest] = words.every(isFiller) || phrase.length < 4 ? [] : gazetteer.named(phrase);
  if (!largest) return undefined;
  const least = words.length > 1 || isName(phrase) ? LEAST_PEOPLE : LEAST_PEOPLE_OF_A_WORD;
  const country = largest.population >= least && countryByCodeOrName(largest.country);
  return country ? { phrase, country } : undefined;
}

/** A category of events, or a narrower kind that is recognised by words in the event's text. */
export interface Hazard {
  name: string;
  /** What a question calls it. */
  asked: RegExp;
  /** Absent when sources file it under several. */
  category?: EventCategory;
  /** An event's title or description must hold one of these. */
  words?: string[];
}

const whole = (pattern: string): RegExp => new RegExp(`^(?:${pattern})(?:e?s)?$`);

function category(name: EventCategory, asked: string): Hazard {
  return { name: `${name.toLowerCase()} events`, asked: whole(asked), category: name };
}

function narrow(name: string, asked: string, words: string[]): Hazard {
  return { name, asked: whole(asked), words };
}

const HAZARDS: Hazard[] = [
  {
    ...narrow('earthquakes', '(earth ?)?quake|tremor|seismic|aftershock', ['quake']),
    category: 'Geological',
  },
  narrow('volcanic events', 'volcano|volcanic|erupt(ion|ing|ed)?', ['volcan', 'erupt']),
  narrow('landslides', '(land|mud|rock)slide', ['slide']),
  narrow('tsunamis', 'tsunami', ['tsunami']),
  narrow('floods', 'flood(ing|ed)?', ['flood']),
  narrow('cyclones', 'cyclone|hurricane|typhoon', ['cyclone', 'hurricane', 'typhoon', 'tropical']),
  narrow('storms', 'storm', ['storm', 'cyclone', 'hurricane', 'typhoon', 'gale', 'tornado', 'blizzard']),
  narrow('droughts', 'drought', ['drought']),
  category('Fire', '(wild ?|bush ?|forest )?fire|blaze'),
  category('Biological origin', '(disease )?outbreak|disease|epidemic|biological'),
  category('Social incident', 'protest|riot|(civil )?unrest|demonstration|strike'),
  category('Critical infrastructure', 'blackout|power (cut|outage)'),
  category('Ecological disaster', 'pollution|(oil )?spill|ecological'),
  category('Explosion', 'blast|bombing'),
  category('Industrial', 'industrial (accident|incident)|chemical leak'),
  category('Nuclear accidents', 'nuclear( accident)?|radiation|radiological'),
  category('Traffic incident', '(road|traffic) accident|derailment'),
  ...EVENT_CATEGORIES.filter((name) => name !== 'Other').map((name) => category(name, name.toLowerCase())),
];

export function hazardCalled(phrase: string): Hazard | undefined {
  return HAZARDS.find(({ asked }) => asked.test(phrase));
}
