import type { Db } from '#server/platform/db.ts';
import { loadGazetteer } from '#server/platform/places/gazetteer.ts';
import type { Platform } from '#server/platform/platform.ts';
import type { Reader } from '#server/platform/reader.ts';
import type { Country } from '#shared/countries/countries.ts';
import { refang } from '#shared/indicators/defang.ts';
import { oneLine } from '#shared/text.ts';
import { wordsOf } from '#shared/words.ts';
import { findActors, knownActors } from '../../knowledge/index.ts';
import type { Findings } from '../facts.ts';
import { type TimeSpan, takeTimeSpan } from './time-span.ts';
import { type City, cityCalled, countryCalled, type Hazard, hazardCalled, isFiller } from './vocabulary.ts';

export interface Question {
  /** Its words in lower case, for telling what kind of question it is. */
  wording: string;
  span?: TimeSpan;
  cves: string[];
  actors: string[];
  countries: Country[];
  hazards: Hazard[];
  /** Their words stay among `otherTerms`, since a city's name may also be a company's, such as Toyota. */
  cities: City[];
  /** Whether it asks about our own people or premises. */
  asksForOurs: boolean;
  /** The words that carry its meaning. An indicator is one word. */
  terms: string[];
  /** The terms that are not part of a recognised name. */
  otherTerms: string[];
}

const CVE = /\bcve[\s\p{Pd}_]*(\d{4})[\s\p{Pd}_]+(\d{4,})\b/giu;
const INDICATOR = /[\w-]+(?:[.:@]+[\w-]+)*[.@](?:\d+|example|com|net|org|[a-z]{2})\b(?![.\w]\w)/g;
export const CLAIM_WORDS =
  /\b(claim(s|ed)?|victims?|ransom(ware|ed)?|leak(s|ed)?|extort(ed|ion)|attacked|breached|hacked|compromised)\b/;
const OURS =
  /\b(we have|our|any)\b.*\b(anyone|anybody|people|staff|employees|travell?ers|sites?|offices?|trips)\b|\b(who|whos|anyone|anybody)( s| is| are)? (in|travell?ing)\b/;
const LONGEST_NAME = 6;
/** Each costs a few queries. */
const MOST_OF_A_KIND = 4;
const MOST_TERMS = 12;

export async function readQuestion(
  db: Db,
  reader: Reader,
  written: string,
  now = new Date(),
): Promise<Question> {
  const text = refang(oneLine(written));
  const cves = Array.from(text.matchAll(CVE), ([, year, number]) => `CVE-${year}-${number}`);
  const { span, rest } = takeTimeSpan(text.replace(CVE, ' '), now);
  const indicators = rest.match(INDICATOR) ?? [];
  const words = wordsOf(rest.replace(INDICATOR, ' '));
  const termsOf = (some: string[]): string[] =>
    [...new Set([...indicators, ...some])].filter((word) => word && !isFiller(word)).slice(0, MOST_TERMS);

  const gazetteer = await loadGazetteer();
  const names = await knownActors(db, reader);
  const plainlyNamed = findActors(text, names);
  const subjectWords = termsOf(words).filter((word) => !CLAIM_WORDS.test(word));

  function actorCalled(phrase: string): string | undefined {
    const parts = phrase.split(' ');
    if (parts.every(isFiller) || hazardCalled(phrase) || countryCalled(phrase, text)) return undefined;
    const key = parts.join('');
    const actor = names.byKey.get(key) ?? names.byKey.get(key.replace(/s$/, ''));
    if (!actor) return undefined;
    // "Play" is a group only when it is all that the question is about.
    const isWholeSubject = subjectWords.every((word) => parts.includes(word));
    const isMeant = parts.length > 1 ? isWholeSubject || !actor.obscure : isWholeSubject && !actor.obscure;
    return isMeant || plainlyNamed.includes(actor.name) ? actor.name : undefined;
  }

  // Actors go first, so that "Volt Typhoon" is not read as a typhoon.
  const unread = [...words];
  return {
    wording: words.join(' '),
    span,
    cves: [...new Set(cves)].slice(0, MOST_OF_A_KIND),
    actors: takeNames(unread, actorCalled),
    countries: takeNames(unread, (phrase) => countryCalled(phrase, text)),
    hazards: takeNames(unread, hazardCalled),
    cities: takeNames([...unread], (phrase) => cityCalled(gazetteer, phrase)),
    asksForOurs: OURS.test(words.join(' ')),
    terms: termsOf(words),
    otherTerms: termsOf(unread),
  };
}

/** Blanks the words of each name that it finds. The longest name wins. */
function takeNames<Value>(words: string[], called: (phrase: string) => Value | undefined): Value[] {
  const found = new Set<Value>();
  for (let start = 0; start < words.length; start++) {
    for (let end = Math.min(words.length, start + LONGEST_NAME); end > start; end--) {
      const phrase = words.slice(start, end);
      const value = phrase.includes('') ? undefined : called(phrase.join(' '));
      if (value === undefined) continue;
      found.add(value);
      words.fill('', start, end);
    }
  }
  return [...found].slice(0, MOST_OF_A_KIND);
}

export interface Asking {
  platform: Platform;
  reader: Reader;
  question: Question;
}

/** Gives null for a question that is not of its kind. */
export type Kind = (asking: Asking) => Promise<Findings | null>;
