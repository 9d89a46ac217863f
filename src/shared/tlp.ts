/** Traffic Light Protocol 2.0, least restricted first. */
export const TLP_LEVELS = ['CLEAR', 'GREEN', 'AMBER', 'AMBER+STRICT', 'RED'] as const;
export type Tlp = (typeof TLP_LEVELS)[number];

/** What anything of ours counts as when nobody has marked it. */
export const DEFAULT_TLP: Tlp = 'AMBER';

/** FIRST's colours for TLP 2.0, which always stand on black. */
export const TLP_COLOURS: Record<Tlp, string> = {
  CLEAR: '#ffffff',
  GREEN: '#33ff00',
  AMBER: '#ffc000',
  'AMBER+STRICT': '#ffc000',
  RED: '#ff2b2b',
};

/** Of the marking definitions that OASIS has fixed. */
export const STIX_TLP_IDS: Record<Tlp, string> = {
  CLEAR: '94868c89-83c2-464b-929b-a1a8aa3c8487',
  GREEN: 'bab4a63c-aed9-4cf5-a766-dfca5abac2bb',
  AMBER: '55d920b0-5e8b-4f79-9ee9-91f868d9b421',
  'AMBER+STRICT': '939a9414-2ddd-4d32-a0cd-375ea402b003',
  RED: 'e828b379-4e03-4974-9ac4-e53a884c97c1',
};

export function isWithin(marking: Tlp, ceiling: Tlp): boolean {
  return TLP_LEVELS.indexOf(marking) <= TLP_LEVELS.indexOf(ceiling);
}

export function lowerOf(one: Tlp, other: Tlp): Tlp {
  return isWithin(one, other) ? one : other;
}

export function markingsWithin(ceiling: Tlp): Tlp[] {
  return TLP_LEVELS.filter((marking) => isWithin(marking, ceiling));
}

export function stricterOf(one: Tlp, other: Tlp): Tlp {
  return isWithin(one, other) ? other : one;
}
