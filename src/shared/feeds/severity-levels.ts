/** The one scale on which every event is placed, beside its source's own words. Lowest first. */
export const SEVERITY_LEVELS = ['minor', 'moderate', 'severe', 'extreme'] as const;
export type SeverityLevel = (typeof SEVERITY_LEVELS)[number];

export function isAtLeast(level: SeverityLevel, threshold: SeverityLevel): boolean {
  return SEVERITY_LEVELS.indexOf(level) >= SEVERITY_LEVELS.indexOf(threshold);
}
