import { NativeSelect, TextInput } from '@mantine/core';
import type { ReactNode } from 'react';
import type { Place } from '#shared/api/places.ts';
import { COUNTRY_OPTIONS } from '#web/lib/country-names.ts';
import type { FieldBinding } from '#web/lib/forms/use-form.ts';
import type { TypedPosition } from '#web/ui/map/use-position-click.ts';
import { CitySearch, cityLabel } from './city-search.tsx';
import { PLACE_LABELS, type PlaceValues } from './form-values.ts';
import classes from './watchlist.module.css';

const COUNTRIES = [{ value: '', label: 'From position' }, ...COUNTRY_OPTIONS];
const NUMBER = { type: 'number', step: 'any', required: true };

/** The city and country that went with the old position no longer hold. */
export function movedTo(position: Partial<TypedPosition>): Partial<PlaceValues> {
  return { ...position, city: '', country: '' };
}

interface Props {
  isLeg: boolean;
  takesFocus: boolean;
  values: PlaceValues;
  errorOf: (name: string) => string | undefined;
  onChange: (changes: Partial<PlaceValues>) => void;
}

export function PlaceFields({ isLeg, takesFocus, values, errorOf, onChange }: Props): ReactNode {
  const bind = (name: keyof typeof PLACE_LABELS): FieldBinding & { label: string; size: 'xs' } => ({
    label: PLACE_LABELS[name],
    size: 'xs',
    value: values[name],
    error: errorOf(name),
    onChange: ({ currentTarget }) => {
      const changes = { [name]: currentTarget.value };
      onChange(name === 'latitude' || name === 'longitude' ? movedTo(changes) : changes);
    },
  });

  function choose(city: Place): void {
    const { name, country, latitude, longitude } = city;
    onChange({
      city: cityLabel(city),
      place: name,
      country,
      latitude: String(latitude),
      longitude: String(longitude),
    });
  }

  return (
    <>
      <CitySearch chosen={values.city} takesFocus={takesFocus} onChoose={choose} />
      <div className={classes.inputs}>
        {isLeg && <TextInput required maxLength={300} {...bind('place')} />}
        <NativeSelect data={COUNTRIES} {...bind('country')} />
      </div>
      {isLeg && (
        <div className={classes.inputs}>
          <TextInput required type="date" {...bind('from')} />
          <TextInput required type="date" min={values.from} {...bind('to')} />
        </div>
      )}
      <div className={classes.inputs}>
        <TextInput min={-90} max={90} {...NUMBER} {...bind('latitude')} />
        <TextInput min={-180} max={180} {...NUMBER} {...bind('longitude')} />
        <TextInput min={0.01} max={20_000} {...NUMBER} {...bind('radiusKm')} />
      </div>
    </>
  );
}
