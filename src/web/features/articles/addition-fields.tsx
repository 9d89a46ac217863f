import { TextInput } from '@mantine/core';
import { IconPlus, IconX } from '@tabler/icons-react';
import { memo, type ReactNode, useRef, useState } from 'react';
import type { Reference } from '#shared/api/articles.ts';
import { isRestricted } from '#shared/articles/restriction.ts';
import { TLP_OPTIONS } from '#web/ui/badges.tsx';
import { IconButton, SmallButton } from '#web/ui/buttons.tsx';
import { Picker } from '#web/ui/choices.tsx';
import { CountriesInput } from '#web/ui/countries-input.tsx';
import classes from './article-form.module.css';
import { UPCOMING_EVENTS } from './filing.tsx';
import type { ChangeValues } from './form-values.ts';
import { RestrictionFields } from './restriction-fields.tsx';
import type { Writing } from './writing.ts';

function ReferenceFields({ writing: { values, change } }: { writing: Writing }): ReactNode {
  const { references } = values;
  const addButton = useRef<HTMLButtonElement>(null);
  // A row takes the focus when the writer adds it, but not when the form opens with it.
  const [hasAdded, setHasAdded] = useState(false);
  const set = (changed: Reference[]): void => change(() => ({ references: changed }));
  const rows = references.map((reference, index) => ({ reference, index, name: `Reference ${index + 1}` }));

  function add(): void {
    setHasAdded(true);
    set([...references, { title: '', url: '' }]);
  }

  function remove(index: number): void {
    set(references.toSpliced(index, 1));
    addButton.current?.focus();
  }

  return (
    <fieldset className={classes.references}>
      <legend>References</legend>
      {rows.map(({ reference, index, name }) => (
        <div key={name} className={classes.reference}>
          <TextInput
            aria-label={`${name} name`}
            placeholder="Name"
            autoFocus={hasAdded}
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
          <IconButton icon={IconX} label={`Remove ${name}`} onClick={() => remove(index)} />
        </div>
      ))}
      <SmallButton ref={addButton} leftSection={<IconPlus size={14} aria-hidden />} onClick={add}>
        Add a reference
      </SmallButton>
    </fieldset>
  );
}

interface CountriesFieldProps {
  countries: string[];
  change: ChangeValues;
}

/** Memoised, because it sorts through every country each time that it is drawn. */
const CountriesField = memo(function CountriesField({ countries, change }: CountriesFieldProps): ReactNode {
  return <CountriesInput value={countries} onChange={(chosen) => change(() => ({ countries: chosen }))} />;
});

interface AdditionFieldsProps {
  writing: Writing;
  /** The inputs for the kind's optional fields (those marked `addition`). */
  children: ReactNode;
}

export function AdditionFields({ writing, children }: AdditionFieldsProps): ReactNode {
  const { kind, values, change } = writing;
  const [startsOpen] = useState(
    values.countries.length + values.references.length + values.readers.length + values.reviewDueOn.length >
      0 ||
      kind.fields.some(
        ({ addition, path }) => addition && (values[path] || values.subSection === UPCOMING_EVENTS),
      ),
  );

  return (
    <details className={classes.additions} open={startsOpen}>
      <summary>
        Marking, Countries and References{' '}
        <small>
          Optional · TLP:{values.tlp}
          {isRestricted(values) && ' · Restricted'}
        </small>
      </summary>
      <div className={classes.fields}>
        <Picker label="TLP Marking" data={TLP_OPTIONS} {...writing.bind('tlp')} />
        <CountriesField countries={values.countries} change={change} />
        {children}
        <TextInput
          type="date"
          label="Review By"
          max="9999-12-31"
          value={values.reviewDueOn}
          error={writing.errorOf('reviewDueOn')}
          onChange={({ target }) => change({ reviewDueOn: target.value })}
        />
        <RestrictionFields writing={writing} />
        <ReferenceFields writing={writing} />
      </div>
    </details>
  );
}
