import { z } from 'zod';
import { textAt } from '#shared/articles/field-paths.ts';
import { countryName } from '#shared/countries/countries.ts';
import { travelAdvicePage } from '#shared/countries/travel-advice-page.ts';
import { SEVERITY_LEVELS } from '#shared/feeds/severity-levels.ts';
import { writtenDays } from '#shared/written-dates.ts';
import type { Document } from '../../collections/index.ts';
import type { StoredWatch } from '../../watchlist/index.ts';
import type { Match, Rule } from './match.ts';

const levelChange = z.object({ from: z.number(), to: z.number() });

export const adviceRule: Rule = (watches) => (item) => {
  const change = item.area ? null : changeIn(item);
  if (!change) return [];
  const country = textAt(item, 'country');
  const arrivalDay = textAt(item, 'arrivedAt').slice(0, 10);
  return watches.flatMap((watch) => {
    const interest = interestIn(country, arrivalDay, watch);
    if (!interest) return [];
    const reason = `Travel advice ${change.verb} for ${countryName(country)}, ${interest}`;
    return [{ watch, reason, confidence: 'strong', level: change.level, condition: change.condition }];
  });
};

function changeIn(item: Document): (Pick<Match, 'level' | 'condition'> & { verb: string }) | null {
  const { data } = levelChange.safeParse(item.adviceChange);
  if (data && data.to < data.from) return { verb: 'was eased', level: 'minor' };
  if (data)
    return {
      verb: data.to > data.from ? 'was raised' : 'changed',
      level: SEVERITY_LEVELS[data.to - 1] ?? 'moderate',
    };
  // The UK also announces each edit of a page. Those are worth listing, and no more.
  const isEdit = item.country && textAt(item, 'link').startsWith(travelAdvicePage(''));
  return isEdit ? { verb: 'was edited', level: 'minor', condition: 'minor' } : null;
}

function interestIn(country: string, day: string, { collection, watch }: StoredWatch): string | null {
  if (collection === 'countries' && watch.country === country) return 'a watched country';
  if (collection === 'sites' && watch.country === country) return `where we have ${watch.name}`;
  if (collection !== 'trips') return null;
  const leg = watch.legs.find((leg) => leg.country === country && leg.to >= day);
  return leg ? `where ${watch.traveller} is ${writtenDays(leg)}` : null;
}
