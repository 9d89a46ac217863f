import { MultiSelect, NativeSelect } from '@mantine/core';
import { memo, type ReactNode, useState } from 'react';
import { TLP_LEVELS } from '#shared/tlp.ts';
import { COUNTRY_OPTIONS, countriesMatching } from '#web/lib/country-names.ts';
import classes from './article-form.module.css';
import type { ChangeValues } from './form-values.ts';
import { ReferenceFields } from './reference-fields.tsx';
import { UPCOMING_EVENTS } from './upcoming-days.ts';
import type { Writing } from './use-writing.ts';

interface CountriesInputProps {
  countries: string[];
  change: ChangeValues;
}

/** Memoised, because it sorts through every country each time that it is drawn. */
const CountriesInput = memo(function CountriesInput({ countries, change }: CountriesInputProps): ReactNode {
  return (
    <MultiSelect
      label="Countries"
      searchable
      data={COUNTRY_OPTIONS}
      filter={({ search }) => countriesMatching(search)}
      nothingFoundMessage="No such country"
      selectFirstOptionOnChange
      comboboxProps={{ keepMounted: false }}
      value={countries}
      onChange={(chosen) => change(() => ({ countries: chosen }))}
      // Enter picks a country. Without a match it would submit the form.
      onKeyDown={(event) => event.key === 'Enter' && event.preventDefault()}
    />
  );
});

interface AdditionFieldsProps {
  writing: Writing;
  /** The inputs of the kind's own additions. */
  children: ReactNode;
}

export function AdditionFields({ writing, children }: AdditionFieldsProps): ReactNode {
  const { kind, values, change } = writing;
  const [startsOpen] = useState(
    values.countries.length + values.references.length > 0 ||
      kind.fields.some(
        ({ addition, path }) => addition && (values[path] || values.subSection === UPCOMING_EVENTS),
      ),
  );

  return (
    <details className={classes.additions} open={startsOpen}>
      <summary>
        Marking, Countries and References <small>Optional · TLP:{values.tlp}</small>
      </summary>
      <div className={classes.fields}>
        <NativeSelect
          label="TLP Marking"
          data={TLP_LEVELS.map((level) => ({ value: level, label: `TLP:${level}` }))}
          value={values.tlp}
          onChange={(event) => {
            const tlp = TLP_LEVELS[event.currentTarget.selectedIndex];
            if (tlp) change(() => ({ tlp }));
          }}
        />
        <CountriesInput countries={values.countries} change={change} />
        {children}
        <ReferenceFields writing={writing} />
      </div>
    </details>
  );
}
