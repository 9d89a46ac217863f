import { MultiSelect, NativeSelect } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { TLP_LEVELS } from '#shared/tlp.ts';
import { COUNTRY_OPTIONS, countriesMatching } from '#web/lib/country-names.ts';
import classes from './article-form.module.css';
import { ReferenceFields } from './reference-fields.tsx';
import { UPCOMING_EVENTS } from './upcoming-days.ts';
import type { Writing } from './use-writing.ts';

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
        ({ addition, path }) => addition && (values.texts[path] || writing.subSection === UPCOMING_EVENTS),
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
        <MultiSelect
          label="Countries"
          searchable
          data={COUNTRY_OPTIONS}
          filter={({ search }) => countriesMatching(search)}
          nothingFoundMessage="No such country"
          selectFirstOptionOnChange
          comboboxProps={{ keepMounted: false }}
          value={values.countries}
          onChange={(countries) => change(() => ({ countries }))}
          // Enter picks a country. Without a match it would submit the form.
          onKeyDown={(event) => event.key === 'Enter' && event.preventDefault()}
        />
        {children}
        <ReferenceFields writing={writing} />
      </div>
    </details>
  );
}
