import { ActionIcon, Button, MultiSelect, NativeSelect, TextInput } from '@mantine/core';
import { IconPlus, IconX } from '@tabler/icons-react';
import { type ReactNode, useState } from 'react';
import type { Reference } from '#shared/api/articles.ts';
import { TLP_LEVELS } from '#shared/tlp.ts';
import { COUNTRY_OPTIONS, countriesMatching } from '#web/lib/country-names.ts';
import classes from './article-form.module.css';
import { UPCOMING_EVENTS } from './upcoming-days.ts';
import type { Writing } from './use-writing.ts';

function References({ writing: { values, change } }: { writing: Writing }): ReactNode {
  const { references } = values;
  const set = (changed: Reference[]): void => change(() => ({ references: changed }));
  const rows = references.map((reference, index) => ({ reference, index, name: `Reference ${index + 1}` }));

  return (
    <fieldset className={classes.references}>
      <legend>References</legend>
      {rows.map(({ reference, index, name }) => (
        <div key={name} className={classes.reference}>
          <TextInput
            aria-label={`${name} name`}
            placeholder="Name"
            value={reference.title}
            onChange={(event) => set(references.with(index, { ...reference, title: event.target.value }))}
          />
          <TextInput
            aria-label={`${name} address`}
            placeholder="https://"
            inputMode="url"
            value={reference.url}
            onChange={(event) => set(references.with(index, { ...reference, url: event.target.value }))}
          />
          <ActionIcon
            variant="default"
            aria-label={`Remove ${name}`}
            onClick={() => set(references.toSpliced(index, 1))}
          >
            <IconX size={14} aria-hidden />
          </ActionIcon>
        </div>
      ))}
      <Button
        variant="default"
        size="xs"
        leftSection={<IconPlus size={14} aria-hidden />}
        onClick={() => set([...references, { title: '', url: '' }])}
      >
        Add a reference
      </Button>
    </fieldset>
  );
}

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
        Marking, countries and references <small>Optional · TLP:{values.tlp}</small>
      </summary>
      <div className={classes.fields}>
        <NativeSelect
          label="TLP marking"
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
        <References writing={writing} />
      </div>
    </details>
  );
}
