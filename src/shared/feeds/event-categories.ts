export const EVENT_CATEGORIES = [
  'Biological origin',
  'Critical infrastructure',
  'Social incident',
  'Ecological disaster',
  'Explosion',
  'Fire',
  'Geological',
  'Hydrological',
  'Industrial',
  'Nuclear accidents',
  'Other',
  'Risk alert',
  'Traffic incident',
  'Weather',
] as const;
export type EventCategory = (typeof EVENT_CATEGORIES)[number];

/** An unknown category is drawn and filtered as Other. */
export function knownCategory(category: unknown): EventCategory {
  return EVENT_CATEGORIES.find((known) => known === category) ?? 'Other';
}
