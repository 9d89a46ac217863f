import type { Advice, Government, Warning } from '#shared/api/advice.ts';
import { countryNameKey } from '#shared/countries/country-name-key.ts';
import { type Parsed, type ParsedItem, recognised } from '../source-kind.ts';
import { bodyOf } from './bodies.ts';
import type { Destination } from './destinations.ts';
import { reasonsFrom } from './reasons.ts';
import { warningsIn } from './warnings.ts';

/** What a government's list says of one destination. */
export interface Advisory {
  name: string;
  destination: Destination | null;
  /** From 1 to 4. Anything else means that it states none. */
  level: number;
  regional: boolean;
  date: string | null;
  link: string | null;
  /** The government's note of what has changed, which may warn against travel to places. */
  note: string;
  /** The advice itself, with its paragraphs, where the list gives it. */
  text?: string;
  /** Its statements of why, and of where the advice is stricter. */
  reasons: string[];
}

export interface Adviser {
  government: Government;
  /** The government's words for levels 1 to 4. */
  wordings: readonly string[];
}

export interface AdvisoryItem extends ParsedItem {
  /** In place of `advice` for a part of a country, such as the Azores, whose level is not the country's. */
  areaAdvice?: Advice & { area: string };
  /** The warnings in the government's note. */
  warnings?: Warning[];
}

/** For the kind of a government that lists only its current levels. */
export const CURRENT_LEVELS = {
  collection: 'travel_advice',
  intervalMinutes: 60,
  // Only a change of level counts as new, and weeks can pass without one.
  quietDays: 90,
} as const;

export const ADVICE_NAMES: Readonly<Record<Government, string>> = {
  uk: 'UK advice',
  us: 'US advice',
  canada: 'Canadian advice',
  australia: 'Australian advice',
};

/** One item for each destination. If one is listed twice, the newer entry wins, and then the stricter. */
export function readAdvisories(adviser: Adviser, advisories: Advisory[], expected: string): Parsed {
  const entries = advisories.map((advisory) => ({
    item: advisoryItem(adviser, advisory),
    rank: `${advisory.date ?? ''} ${advisory.level}`,
  }));
  const best = new Map<string, (typeof entries)[number]>();
  for (const entry of entries) {
    if (entry.rank > (best.get(entry.item.key)?.rank ?? '')) best.set(entry.item.key, entry);
  }
  const kept = entries.filter((entry) => entry.item.problem || best.get(entry.item.key) === entry);
  return recognised(
    kept.map(({ item }) => item),
    expected,
  );
}

export function advisoryItem({ government, wordings }: Adviser, advisory: Advisory): AdvisoryItem {
  const { name, destination, level, regional, date, link } = advisory;
  const wording = wordings[level - 1];
  const title = wording ? `${name}: ${ADVICE_NAMES[government]} is ${wording}` : name;
  const fields = { title, date, link, country: destination?.country ?? null };
  if (!name) return { key: '', fields, problem: 'The entry names no country.' };
  if (!wording) return { key: '', fields, problem: `"${name}" states no advice level.` };
  if (!destination) {
    return { key: `${government}:${name}`, fields, problem: `"${name}" is not a known country.` };
  }

  const { country, area } = destination;
  const advice = { government, country, level, wording, regional, updatedAt: date, link };
  const warnings = warningsIn(advisory.note);
  const body = bodyOf(title, advisory.text ?? advisory.note);
  const item = {
    fields,
    body,
    reasons: reasonsFrom(advisory.reasons),
    ...(warnings.length > 0 && { warnings }),
  };
  if (!area) return { ...item, key: `${government}:${country}`, advice };
  return {
    ...item,
    key: `${government}:${country}:${countryNameKey(area)}`,
    areaAdvice: { ...advice, area },
  };
}
