import { MultiSelect, type MultiSelectProps } from '@mantine/core';
import type { ReactNode } from 'react';
import { COUNTRY_OPTIONS, countriesMatching } from '#web/lib/country-names.ts';

/** Chooses any number of countries, by any of their names. Its values are their codes. */
export function CountriesInput(input: Omit<MultiSelectProps, 'data'>): ReactNode {
  return (
    <MultiSelect
      label="Countries"
      searchable
      data={COUNTRY_OPTIONS}
      filter={({ search }) => countriesMatching(search)}
      nothingFoundMessage="No such country"
      selectFirstOptionOnChange
      comboboxProps={{ keepMounted: false }}
      // Enter picks a country. Without a match it would submit the form.
      onKeyDown={(event) => event.key === 'Enter' && event.preventDefault()}
      {...input}
    />
  );
}
