import { COUNTRIES } from '#shared/countries/countries.ts';
import type { Fields } from '#shared/fields.ts';
import { type Adviser, type Advisory, CURRENT_LEVELS, readAdvisories } from './reading/advisories.ts';
import { localTimeReader } from './reading/dates.ts';
import { type Destination, findDestination } from './reading/destinations.ts';
import { asDate, asFields, asNumber, asText, replyJson } from './reading/json.ts';
import { maybeHtmlToText } from './reading/plain-text.ts';
import { givesReason } from './reading/reasons.ts';
import { type SourceKind, wrongFormat } from './source-kind.ts';

const EXPECTED = "Canada's index of travel advice";
const CODES = new Set(COUNTRIES.map(({ code }) => code));
const ottawaTime = localTimeReader('America/Toronto');

const ADVISER: Adviser = {
  government: 'canada',
  wordings: [
    'Take normal security precautions',
    'Exercise a high degree of caution',
    'Avoid non-essential travel',
    'Avoid all travel',
  ],
};

export const canada: SourceKind = {
  label: 'Canadian travel advice',
  ...CURRENT_LEVELS,
  credit: {
    text: 'Global Affairs Canada. Contains information licensed under the Open Government Licence – Canada.',
    url: 'https://travel.gc.ca/travelling/advisories',
  },
  parse(reply) {
    const { data } = asFields(replyJson(reply));
    if (typeof data !== 'object' || data === null) throw wrongFormat(EXPECTED);
    const advisories = Object.entries(data).map(([code, entry]) => advisoryOf(code, asFields(entry)));
    return readAdvisories(ADVISER, advisories, EXPECTED);
  },
};

function advisoryOf(code: string, entry: Fields): Advisory {
  const english = asFields(entry.eng);
  const published = asFields(entry['date-published']);
  const name = maybeHtmlToText(asText(english.name) || asText(entry['country-eng']));
  const slug = encodeURIComponent(asText(english['url-slug']));
  const note = maybeHtmlToText(asText(english['recent-updates']));
  return {
    name,
    destination: destinationOf(code.toUpperCase(), name),
    level: (asNumber(entry['advisory-state']) ?? -1) + 1,
    regional: asNumber(entry['has-regional-advisory']) === 1,
    date:
      asDate(asNumber(published.timestamp) || null) ??
      ottawaTime(asText(published.date) || asText(published.asp)),
    note,
    // The index has no text of the advice, and its note is mostly about the editing of the page.
    reasons: [note].filter(givesReason),
    link: slug ? `https://travel.gc.ca/destinations/${slug}` : null,
  };
}

/** A code such as PT-20 is a part of a country (ISO 3166-2). */
function destinationOf(code: string, name: string): Destination | null {
  const [country = '', subdivision] = code.split('-');
  return CODES.has(country) ? { country, area: subdivision ? name : '' } : findDestination(name);
}
