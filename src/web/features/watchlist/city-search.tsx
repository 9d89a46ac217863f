import { Combobox, TextInput, useCombobox } from '@mantine/core';
import { useDebouncedValue } from '@mantine/hooks';
import { IconSearch } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import { type KeyboardEvent, type ReactNode, useEffect, useState } from 'react';
import type { Place } from '#shared/api/places.ts';
import { countryName } from '#shared/countries/countries.ts';
import { api } from '#web/lib/api.ts';

const TYPING_PAUSE_MS = 150;

export function cityLabel({ name, region, country }: Place): string {
  return [name, region, countryName(country)].filter(Boolean).join(', ');
}

interface Props {
  /** Shown except while typing, so that a name which was never chosen cannot pass for the place. */
  chosen: string;
  /** Read once, as it appears. */
  takesFocus: boolean;
  onChoose: (city: Place) => void;
}

export function CitySearch({ chosen, takesFocus, onChoose }: Props): ReactNode {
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
