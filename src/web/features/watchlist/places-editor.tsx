import { CloseButton, Stack, Text } from '@mantine/core';
import { IconPlus } from '@tabler/icons-react';
import { type ReactNode, useRef, useState } from 'react';
import { SmallButton } from '#web/ui/buttons.tsx';
import { lazyPart } from '#web/ui/lazy-part.tsx';
import { Loading } from '#web/ui/states.tsx';
import { type PlaceValues, placeValuesOf } from './form-values.ts';
import { movedTo, PlaceFields } from './place-fields.tsx';
import classes from './watchlist.module.css';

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
