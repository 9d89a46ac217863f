import type { Fields } from '#shared/fields.ts';

/** 'url; enabled: off'. Only numbers and switches show their value, since any text may hold a secret. */
export function describeChanges(changes: Fields, labels: Record<string, string> = {}): string {
  const described = Object.entries(changes).map(([name, value]) => {
    const label = labels[name] ?? name;
    if (typeof value === 'boolean') return `${label}: ${value ? 'on' : 'off'}`;
    return typeof value === 'number' ? `${label}: ${value}` : label;
  });
  return described.join('; ');
}
