import { CloseButton, Combobox, NativeSelect, Stack, Text, TextInput, useCombobox } from '@mantine/core';
import { useDebouncedValue } from '@mantine/hooks';
import { IconPlus, IconSearch } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import { type KeyboardEvent, type ReactNode, useEffect, useRef, useState } from 'react';
import type { Place } from '#shared/api/places.ts';
import { countryName } from '#shared/countries/countries.ts';
import { api } from '#web/lib/api.ts';
import { COUNTRY_OPTIONS } from '#web/lib/country-names.ts';
import type { FieldBinding } from '#web/lib/forms/use-form.ts';
import { SmallButton } from '#web/ui/buttons.tsx';
import { lazyPart } from '#web/ui/lazy-part.tsx';
import type { TypedPosition } from '#web/ui/map/map-view.ts';
import { Loading } from '#web/ui/states.tsx';
import { PLACE_LABELS, type PlaceValues, placeValuesOf } from './form-values.ts';
import classes from './watchlist.module.css';

const TYPING_PAUSE_MS = 150;

function cityLabel({ name, region, country }: Place): string {
  return [name, region, countryName(country)].filter(Boolean).join(', ');
}

interface CitySearchProps {
  /** Shown whenever the user is not typing, so that a typed name is never mistaken for the chosen city. */
  chosen: string;
  /** Read once, as it appears. */
  takesFocus: boolean;
  onChoose: (city: Place) => void;
}

function CitySearch({ chosen, takesFocus, onChoose }: CitySearchProps): ReactNode {
  const combobox = useCombobox();
  const [typed, setTyped] = useState<string | null>(null);
  const wanted = typed?.trim() ?? '';
  const [q] = useDebouncedValue(wanted, TYPING_PAUSE_MS);
  const query = useQuery({ queryKey: ['places', q], queryFn: () => api.places(q), enabled: q !== '' });
  const cities = q === wanted ? query.data?.items : undefined;

  const { selectFirstOption } = combobox;
  useEffect(() => {
    if (cities) selectFirstOption();
  }, [cities, selectFirstOption]);

  function stop(): void {
    setTyped(null);
    combobox.closeDropdown();
  }

  function choose(index: string): void {
    const city = cities?.[Number(index)];
    if (city) onChoose(city);
    stop();
  }

  /** Enter in the middle of a search must not save the form. */
  function holdEnter(event: KeyboardEvent): void {
    if (event.key === 'Enter' && wanted) event.preventDefault();
  }

  let absence = cities?.length === 0 && 'No city of that name. Click the map instead.';
  if (query.isError) absence = 'The search failed. Click the map instead.';

  return (
    <Combobox store={combobox} size="xs" withinPortal={false} onOptionSubmit={choose}>
      <Combobox.Target withExpandedAttribute>
        <TextInput
          size="xs"
          label="Find a city"
          autoFocus={takesFocus}
          maxLength={100}
          leftSection={<IconSearch size={14} aria-hidden />}
          error={absence}
          value={typed ?? chosen}
          onChange={({ currentTarget }) => {
            setTyped(currentTarget.value);
            combobox.openDropdown();
          }}
          onKeyDown={holdEnter}
          onBlur={stop}
        />
      </Combobox.Target>
      <Combobox.Dropdown hidden={!cities?.length}>
        <Combobox.Options aria-label="Cities">
          {cities?.map((city, index) => (
            <Combobox.Option key={[city.name, city.latitude, city.longitude].join()} value={String(index)}>
              {cityLabel(city)}
            </Combobox.Option>
          ))}
        </Combobox.Options>
      </Combobox.Dropdown>
    </Combobox>
  );
}

const COUNTRIES = [{ value: '', label: 'From position' }, ...COUNTRY_OPTIONS];
const NUMBER = { type: 'number', step: 'any', required: true };

/** The city and country that went with the old position no longer hold. */
function movedTo(position: Partial<TypedPosition>): Partial<PlaceValues> {
  return { ...position, city: '', country: '' };
}

interface PlaceFieldsProps {
  isLeg: boolean;
  takesFocus: boolean;
  values: PlaceValues;
  errorOf: (name: string) => string | undefined;
  onChange: (changes: Partial<PlaceValues>) => void;
}

function PlaceFields({ isLeg, takesFocus, values, errorOf, onChange }: PlaceFieldsProps): ReactNode {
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

const MAP_HEIGHT = 440;
const PlaceMap = lazyPart(async () => (await import('./place-map.tsx')).PlaceMap, {
  name: 'The map',
  loading: <Loading message="Loading map..." height={MAP_HEIGHT} />,
});

interface Props {
  hasLegs: boolean;
  places: PlaceValues[];
  errorOf: (path: string) => string | undefined;
  onChange: (places: PlaceValues[]) => void;
  /** The watch's other fields. */
  children: ReactNode;
}

/** A site's place or a trip's legs, beside a map. A click on the map moves the place that last had the focus. */
export function PlacesEditor({ hasLegs, places, errorOf, onChange, children }: Props): ReactNode {
  const [activeKey, setActiveKey] = useState(0);
  const active = places.find(({ key }) => key === activeKey) ?? places[0];
  const addButton = useRef<HTMLButtonElement>(null);
  if (!active) return children;

  function change(place: PlaceValues, changes: Partial<PlaceValues>): void {
    onChange(places.map((each) => (each === place ? { ...each, ...changes } : each)));
  }

  function addLeg(): void {
    const key = Math.max(...places.map((place) => place.key)) + 1;
    onChange([...places, placeValuesOf({ from: places.at(-1)?.to }, key)]);
    setActiveKey(key);
  }

  function removeLeg(leg: PlaceValues): void {
    onChange(places.filter((each) => each !== leg));
    addButton.current?.focus();
  }

  return (
    <div className={classes.editor}>
      <Stack gap="sm">
        {children}
        {places.map((place, index) => (
          <fieldset
            key={place.key}
            className={classes.place}
            data-active={hasLegs && place === active}
            onFocus={() => setActiveKey(place.key)}
          >
            <legend>{hasLegs ? `Leg ${index + 1}` : 'Where it is'}</legend>
            <PlaceFields
              isLeg={hasLegs}
              takesFocus={index > 0 && place === active}
              values={place}
              errorOf={(name) => errorOf(hasLegs ? `legs.${index}.${name}` : name)}
              onChange={(changes) => change(place, changes)}
            />
            {places.length > 1 && (
              <CloseButton
                pos="absolute"
                top={0}
                right={6}
                aria-label={`Remove leg ${index + 1}`}
                onClick={() => removeLeg(place)}
              />
            )}
          </fieldset>
        ))}
        {hasLegs && (
          <SmallButton ref={addButton} leftSection={<IconPlus size={14} aria-hidden />} onClick={addLeg}>
            Add a leg
          </SmallButton>
        )}
      </Stack>
      <div className={classes.map}>
        <PlaceMap
          height={MAP_HEIGHT}
          places={places}
          active={active}
          onPick={(position) => change(active, movedTo(position))}
        />
        <Text size="xs" c="dimmed" mt={6}>
          Click the map to place {hasLegs ? `leg ${places.indexOf(active) + 1}` : 'the site'}.
        </Text>
      </div>
    </div>
  );
}
