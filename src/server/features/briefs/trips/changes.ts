import { isDeepStrictEqual } from 'node:util';
import { derivedId } from '#server/platform/ids.ts';
import { ADVICE_NAMES } from '#server/sources/reading/advisories.ts';
import type { TripBrief } from '#shared/api/trip-briefs.ts';
import { countryName } from '#shared/countries/countries.ts';

/** What an approval rests on, under the sentence that says it has changed. Dates, sites and small events are not among it. */
function groundsOf({ trip, countries, articles, alerts }: TripBrief): Map<string, unknown> {
  const stays = trip.legs.map(({ place, country, from, to }) => [place, country ?? null, from, to]);
  const grounds = new Map<string, unknown>([
    ['The traveller or the itinerary has changed.', [trip.traveller, stays]],
  ]);
  for (const { code, advice } of countries) {
    const country = countryName(code);
    for (const { government, level, wording, reasons = [] } of advice)
      grounds.set(`${ADVICE_NAMES[government]} for ${country} has changed.`, [level, wording, reasons]);
    const quoted = articles.find((article) => article.quoted?.countries.includes(code))?.quoted;
    grounds.set(`Our assessment of ${country} has changed.`, quoted && [quoted.summary, quoted.conclusion]);
  }
  for (const { id, title, level } of alerts.items)
    grounds.set(`There is an alert, now ${level}: ${title}`, id);
  return grounds;
}

/** In sentences. An alert that has been closed since is no reason to think again. */
export function changesBetween(issued: TripBrief, now: TripBrief): string[] {
  const before = groundsOf(issued);
  return [...groundsOf(now)]
    .filter(([change, value]) => !isDeepStrictEqual(before.get(change), value))
    .map(([change]) => change);
}

/** The same for two briefs on which one would decide alike. */
export function fingerprintOf(brief: TripBrief): string {
  return derivedId(JSON.stringify([brief.tlp, ...groundsOf(brief)]));
}
