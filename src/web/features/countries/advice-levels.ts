import type { Advice, Government } from '#shared/api/advice.ts';

export const GOVERNMENTS: readonly { value: Government; label: string }[] = [
  { value: 'uk', label: 'United Kingdom' },
  { value: 'us', label: 'United States' },
  { value: 'canada', label: 'Canada' },
  { value: 'australia', label: 'Australia' },
];

export const LEVEL_NAMES: Readonly<Record<number, string>> = {
  1: 'Normal precautions',
  2: 'Increased caution',
  3: 'Essential travel only',
  4: 'Do not travel',
};

export function governmentName(government: Government): string {
  return GOVERNMENTS.find(({ value }) => value === government)?.label ?? government;
}

export function strictestLevels(advice: readonly Advice[]): Map<string, number> {
  const levels = new Map<string, number>();
  for (const { country, level } of advice) levels.set(country, Math.max(level, levels.get(country) ?? 0));
  return levels;
}
