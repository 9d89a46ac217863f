import type { SeverityLevel } from '../feeds/events.ts';

/** How much we depend on a supplier, and so how grave a ransomware group's claim against it is. */
export const TIERS = [
  { tier: 1, word: 'critical', level: 'extreme', levelIfUnsure: 'severe' },
  { tier: 2, word: 'high', level: 'severe', levelIfUnsure: 'moderate' },
  { tier: 3, word: 'medium', level: 'moderate', levelIfUnsure: 'minor' },
  { tier: 4, word: 'low', level: 'minor', levelIfUnsure: 'minor' },
] as const satisfies { tier: number; word: string; level: SeverityLevel; levelIfUnsure: SeverityLevel }[];
export type Tier = (typeof TIERS)[number];

/** A supplier without a tier is treated as this one. */
export const USUAL_TIER: Tier = TIERS[1];

/** `tier` may hold anything that a script put there. Understood are 1, "1.0", "Tier 1", "T1", "1 - vital" and "Critical". */
export function tierOf({ tier }: { tier?: unknown }): Tier | undefined {
  if (typeof tier !== 'string' && typeof tier !== 'number') return undefined;
  const written = String(tier).normalize('NFKC').trim().toLowerCase();
  const [, digit] = /^(?:t|tier)?[\s-]?(\d)(?:[.,]0+)?(?:[\s:(–-]\D*)?$/.exec(written) ?? [];
  return TIERS.find((each) => each.tier === Number(digit) || each.word === written);
}
