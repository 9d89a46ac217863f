import { derivedId } from '#server/platform/ids.ts';
import { timestamp } from '#server/platform/time.ts';
import { ADVICE_NAMES } from '#server/sources/reading/advisories.ts';
import type { ParsedItem } from '#server/sources/source-kind.ts';
import type { Warning } from '#shared/api/advice.ts';
import { countryName } from '#shared/countries/countries.ts';
import { isCapitalised, wordsIn } from '#shared/countries/place-mentions.ts';
import { cut } from '#shared/text.ts';
import type { CurrentAdvice } from './store.ts';

const TITLE_LENGTH = 300;

/**
 * A news item for the places that a government now warns against, and did not before. Those that list only their
 * current advice repeat their warnings for years, so each reading is compared with the last.
 */
export function newWarningsItem(before: CurrentAdvice, now: CurrentAdvice): ParsedItem | undefined {
  const { government, country, area, link, updatedAt } = now;
  const stated = (now.warnings ?? []).filter(({ level }) => level > Math.max(before.level, now.level));
  const isInForce = ({ stance }: Warning): boolean => stance !== 'lifted';
  const earlier = (before.warnings ?? [])
    .filter(isInForce)
    .map((old): Warning => ({ ...old, stance: 'standing' }));
  const standing = [...earlier, ...stated.filter(({ stance }) => stance === 'standing')];

  const fresh = stated.filter((warning) => {
    // With no earlier reading to compare with, only the date and the words can tell that it is new.
    if (!before.warnings) return warning.stance === 'new' && updatedAt !== before.updatedAt;
    return (warning.stance === 'new' || warning.stance === 'stated') && addsAName(warning, standing, country);
  });
  if (fresh.length === 0) return undefined;

  const places = [...new Set(fresh.map((warning) => warning.places))].join('; ');
  const date =
    updatedAt && updatedAt !== before.updatedAt && updatedAt < timestamp() ? updatedAt : timestamp();
  const title = `${area || countryName(country)}: ${ADVICE_NAMES[government]} now warns against travel to ${places}`;
  const lifted = (now.warnings ?? []).filter((warning) => !isInForce(warning));
  return {
    key: `advice-warning:${government}:${country}:${date}:${derivedId(places)}`,
    fields: {
      title: cut(title, TITLE_LENGTH),
      date,
      link,
      country,
      warnings: [...fresh, ...standing, ...lifted],
    },
  };
}

/** A name that no earlier warning as strict had, or an exception that has gone. */
function addsAName({ level, places, except }: Warning, standing: Warning[], country: string): boolean {
  const asStrict = standing.filter((old) => old.level >= level);
  const known = new Set([countryName(country), ...asStrict.map((old) => old.places)].flatMap(namesIn));
  const names = namesIn(places);
  const stillExcepted = new Set(namesIn(except));
  const onceExcepted = asStrict.filter((old) => old.places === places).map((old) => namesIn(old.except));
  const hasLostException =
    onceExcepted.length > 0 && onceExcepted.every((once) => once.some((name) => !stillExcepted.has(name)));
  return hasLostException || names.some((name) => !known.has(name));
}

function namesIn(text: string): string[] {
  return wordsIn(text)
    .filter(isCapitalised)
    .map(({ key }) => key)
    .filter(Boolean);
}
