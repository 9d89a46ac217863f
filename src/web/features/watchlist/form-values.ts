import { type Fields, isFields } from '#shared/fields.ts';
import { extraOf } from '#shared/watches/fields.ts';
import { DEFAULT_RADIUS_KM } from '#shared/watches/kinds.ts';
import type { Labels } from '#web/lib/forms/refusals.ts';

export interface FormField {
  name: string;
  label: string;
  hint?: string;
  required?: boolean;
  initial?: string;
  /** Several lines, stored as one text or as a list. */
  shape?: 'text' | 'list';
  options?: { value: string; label: string }[];
  /** For a field that is not stored as the text that is typed. */
  stored?: { read: (watch: Fields) => unknown; write: (text: string) => unknown };
  /** Shown in place of the hint while the text is allowed, but has no effect. */
  doubtOf?: (text: string) => string | undefined;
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

/** A text for each field, by its name in the API, a trip's `legs`, and `extra`. A site's place is among the texts. */
export type FormValues = Record<string, string | PlaceValues[] | Fields>;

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

/** A site's place as fields of its own, which then merge one by one. */
export function valuesOfPlaces({ places: shape }: Form, places: PlaceValues[]): FormValues {
  const [first] = places;
  if (!shape || !first) return {};
  const { city, latitude, longitude, radiusKm, country } = first;
  return shape === 'legs' ? { legs: places } : { city, latitude, longitude, radiusKm, country };
}

export function placesOf(values: FormValues): PlaceValues[] {
  return Array.isArray(values.legs)
    ? values.legs
    : [{ ...placeValuesOf(values, 0), city: textOf(values.city) }];
}

export function valuesOf(form: Form, watch: Fields = {}): FormValues {
  const texts = form.fields.map(({ name, initial, stored }) => [
    name,
    textOf((stored ? stored.read(watch) : watch[name]) ?? initial),
  ]);
  const stored = form.places === 'legs' && Array.isArray(watch.legs) ? watch.legs.filter(isFields) : [watch];
  const extra = isFields(watch.extra) && { extra: watch.extra };
  return { ...Object.fromEntries(texts), ...valuesOfPlaces(form, stored.map(placeValuesOf)), ...extra };
}

export function labelsOf({ fields }: Form): Labels {
  const ofLegs = Object.entries(PLACE_LABELS).map(([name, label]) => [`legs.${name}`, label]);
  const ofFields = fields.map(({ name, label }) => [name, label]);
  return { ...PLACE_LABELS, extra: 'Other columns', ...Object.fromEntries([...ofLegs, ...ofFields]) };
}

/** A field's text in the dialog for conflicting edits. */
export function shownValue({ fields }: Form, name: string, values: FormValues): string | undefined {
  if (name === 'extra')
    return Object.entries(extraOf(values))
      .map((column) => column.join(': '))
      .join('\n');
  if (name !== 'legs') {
    const { options } = fields.find((field) => field.name === name) ?? {};
    return options?.find(({ value }) => value === values[name])?.label;
  }
  const lines = placesOf(values).map(
    (leg) =>
      `${leg.place}, ${leg.from} to ${leg.to} (${leg.radiusKm} km around ${leg.latitude}, ${leg.longitude})`,
  );
  return lines.join('\n');
}

/** Each side's new and changed legs, and those that neither touched. A leg that both changed is there twice. */
export function combineLegs(theirs: FormValues, mine: FormValues, base: FormValues): PlaceValues[] {
  const byContent = (side: FormValues): Map<string, PlaceValues> =>
    new Map(placesOf(side).map((leg) => [JSON.stringify({ ...leg, key: 0, city: '' }), leg]));
  const [inTheirs, inMine, before] = [byContent(theirs), byContent(mine), byContent(base)];
  return [...new Map([...inTheirs, ...inMine])]
    .filter(([leg]) => !before.has(leg) || (inTheirs.has(leg) && inMine.has(leg)))
    .map(([, leg], key) => ({ ...leg, key }))
    .sort((one, other) => one.from.localeCompare(other.from));
}

export function areaOf(values: PlaceValues): { latitude: number; longitude: number; radiusKm: number } {
  return {
    latitude: Number.parseFloat(values.latitude),
    longitude: Number.parseFloat(values.longitude),
    radiusKm: Number.parseFloat(values.radiusKm),
  };
}

export function documentOf(form: Form, values: FormValues): Fields {
  const document: Fields = {};
  for (const { name, shape, stored } of form.fields) {
    const text = textOf(values[name]).trim();
    if (stored) document[name] = text ? stored.write(text) : null;
    else document[name] = shape === 'list' ? text.split('\n').filter((line) => line.trim()) : text;
  }
  if (isFields(values.extra))
    document.extra = Object.fromEntries(Object.entries(values.extra).filter(([, value]) => value !== ''));
  const located = (place: PlaceValues): Fields => ({ ...areaOf(place), country: place.country || null });
  const places = placesOf(values);
  if (form.places === 'legs') {
    document.legs = places.map((leg) => ({ ...located(leg), place: leg.place, from: leg.from, to: leg.to }));
  } else if (form.places && places[0]) {
    Object.assign(document, located(places[0]));
  }
  return document;
}
