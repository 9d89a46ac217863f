import { timestamp } from '#server/platform/time.ts';
import { parseDate } from '#server/sources/reading/dates.ts';
import { levelOfWords, UNKNOWN_LEVEL } from '#server/sources/reading/severity.ts';
import type { Fields } from '#shared/fields.ts';
import { textAt } from '#shared/fields.ts';
import { countryFields } from './event-countries.ts';

/** Gives every event its countries, a level and an ended flag, however it arrives. What is given is believed. */
export function completeEvent(given: Fields, stored: Fields = {}): Fields {
  const event = { ...stored, ...given };
  const hasChanged = (...fields: string[]): boolean => fields.some((field) => event[field] !== stored[field]);

  const keptLevel = hasChanged('severity') ? undefined : stored.level;
  const keptEnded = hasChanged('endsAt') && hasLapsed(stored) ? undefined : stored.ended;
  return {
    ...given,
    ...countryFields(given, stored),
    level: given.level ?? keptLevel ?? levelOfWords(textAt(event, 'severity')) ?? UNKNOWN_LEVEL,
    ended: ('ended' in given ? given.ended : keptEnded) === true || hasLapsed(event),
  };
}

function hasLapsed(event: Fields): boolean {
  const endsAt = parseDate(textAt(event, 'endsAt'));
  return endsAt !== null && endsAt <= timestamp();
}
