import { type Fields, isFields } from '#shared/fields.ts';
import { DEFAULT_RADIUS_KM } from '#shared/watchlist.ts';

export interface FormField {
  name: string;
  label: string;
  hint?: string;
  required?: boolean;
  initial?: string;
  /** Several lines, stored as one text or as a list. */
  shape?: 'text' | 'list';
  options?: { value: string; label: string }[];
}

/** A site's place, or a leg, which alone uses `place`, `from` and `to`. */
export interface PlaceValues {
  key: number;
  /** The city that the position came from, until the position is changed. */
  city: string;
  place: string;
  latitude: string;
  longitude: string;
  radiusKm: string;
  country: string;
  from: string;
  to: string;
}

export const PLACE_LABELS = {
  place: 'Place',
  country: 'Country',
  from: 'First day',
  to: 'Last day',
  latitude: 'Latitude',
  longitude: 'Longitude',
  radiusKm: 'Radius (km)',
};

export interface FormValues {
  texts: Record<string, string>;
  places: PlaceValues[];
}

interface Form {
  fields: FormField[];
  places?: 'one' | 'legs';
}

function textOf(value: unknown): string {
  return Array.isArray(value) ? value.join('\n') : String(value ?? '');
}

export function placeValuesOf(stored: Fields, key: number): PlaceValues {
  return {
    key,
    city: '',
    place: textOf(stored.place),
    latitude: textOf(stored.latitude),
    longitude: textOf(stored.longitude),
    radiusKm: textOf(stored.radiusKm ?? DEFAULT_RADIUS_KM),
    country: textOf(stored.country),
    from: textOf(stored.from),
    to: textOf(stored.to),
  };
}

export function valuesOf({ fields, places }: Form, watch: Fields = {}): FormValues {
  const texts = Object.fromEntries(fields.map(({ name, initial }) => [name, textOf(watch[name] ?? initial)]));
  const stored = places === 'legs' && Array.isArray(watch.legs) ? watch.legs.filter(isFields) : [watch];
  return { texts, places: places ? stored.map(placeValuesOf) : [] };
}

/** What the form calls each part of its document, by path. */
export function labelsOf({ fields }: Form, { places }: FormValues): Record<string, string> {
  const labels: Record<string, string> = { ...PLACE_LABELS, legs: 'Legs' };
  for (const { name, label } of fields) labels[name] = label;
  for (const index of places.keys()) {
    for (const [name, label] of Object.entries(PLACE_LABELS)) {
      labels[`legs.${index}.${name}`] = `Leg ${index + 1}, ${label}`;
    }
  }
  return labels;
}

export function areaOf(values: PlaceValues): { latitude: number; longitude: number; radiusKm: number } {
  return {
    latitude: Number.parseFloat(values.latitude),
    longitude: Number.parseFloat(values.longitude),
    radiusKm: Number.parseFloat(values.radiusKm),
  };
}

export function documentOf(form: Form, { texts, places }: FormValues): Fields {
  const document: Fields = {};
  for (const { name, shape } of form.fields) {
    const text = texts[name]?.trim() ?? '';
    document[name] = shape === 'list' ? text.split('\n').filter((line) => line.trim()) : text;
  }
  const located = (values: PlaceValues): Fields => ({ ...areaOf(values), country: values.country || null });
  if (form.places === 'legs') {
    document.legs = places.map((leg) => ({ ...located(leg), place: leg.place, from: leg.from, to: leg.to }));
  } else if (places[0]) {
    Object.assign(document, located(places[0]));
  }
  return document;
}
