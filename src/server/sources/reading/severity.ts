import { SEVERITY_LEVELS, type SeverityLevel } from '#shared/feeds/events.ts';

/** An event of unknown severity is neither hidden among the minor ones nor raised as an alarm. */
export const UNKNOWN_LEVEL: SeverityLevel = 'moderate';

const WORDS: Record<SeverityLevel, RegExp> = {
  minor: /\b(minor|green|low|minimal|info|informational)\b/i,
  moderate: /\b(moderate|yellow|medium|elevated)\b/i,
  severe: /\b(severe|orange|amber|(?<!very )high|major|serious)\b/i,
  extreme: /\b(extreme|red|critical|very high|catastrophic)\b/i,
};
const MAGNITUDE = /\b(?:m[wlbsd]{0,2}|mag\.?|magnitude):? ?(-?\d(?:[.,]\d+)?)(?!\d)/i;

/** An earthquake's magnitude on the common scale. */
export function levelOfMagnitude(magnitude: number): SeverityLevel {
  if (magnitude >= 7) return 'extreme';
  if (magnitude >= 6) return 'severe';
  return magnitude >= 5 ? 'moderate' : 'minor';
}

export function gravest(...levels: (SeverityLevel | null)[]): SeverityLevel | null {
  return SEVERITY_LEVELS.findLast((level) => levels.includes(level)) ?? null;
}

/** The magnitude in 'M 6.1', 'Mw6.1' or 'Magnitude 6.1M'. */
export function magnitudeIn(text: string): number | null {
  const written = MAGNITUDE.exec(text)?.[1];
  return written === undefined ? null : Number(written.replace(',', '.'));
}

/** A source's own words on the common scale. The gravest word counts, and a magnitude only when there is none. */
export function levelOfWords(severity: string): SeverityLevel | null {
  const named = SEVERITY_LEVELS.findLast((level) => WORDS[level].test(severity));
  const magnitude = magnitudeIn(severity);
  return named ?? (magnitude === null ? null : levelOfMagnitude(magnitude));
}
