import { NativeSelect, type NativeSelectProps } from '@mantine/core';
import { type ComponentProps, type ReactNode, useId } from 'react';
import type { Binding } from '#web/lib/forms/use-form.ts';
import classes from './choices.module.css';

interface ChoiceGroupProps {
  legend: string;
  description?: string;
  role?: 'radiogroup';
  /** One to a line, for long labels. */
  stacked?: boolean;
  children: ReactNode;
}

export function ChoiceGroup({ legend, description, role, stacked, children }: ChoiceGroupProps): ReactNode {
  const descriptionId = useId();
  return (
    <fieldset role={role} className={classes.group} aria-describedby={description && descriptionId}>
      <legend>{legend}</legend>
      {description && (
        <p id={descriptionId} className={classes.description}>
          {description}
        </p>
      )}
      <div className={classes.choices} data-stacked={stacked}>
        {children}
      </div>
    </fieldset>
  );
}

interface ChoiceInputProps extends ComponentProps<'input'> {
  type: 'radio' | 'checkbox';
}

/** The browser's own control: a filter may list a thousand, which Mantine's are too heavy for. */
export function ChoiceInput(input: ChoiceInputProps): ReactNode {
  return <input className={classes.input} {...input} />;
}

interface Labelled {
  label: string;
  description?: string;
}

export function Choice({ label, description, ...input }: ChoiceInputProps & Labelled): ReactNode {
  const descriptionId = useId();
  const choice = (
    <label className={classes.choice}>
      <input className={classes.input} aria-describedby={description && descriptionId} {...input} />
      <bdi>{label}</bdi>
    </label>
  );
  if (!description) return choice;
  return (
    <div>
      {choice}
      <p id={descriptionId} className={classes.description}>
        {description}
      </p>
    </div>
  );
}

interface RadioGroupProps<Value> extends Binding<Value>, Omit<ChoiceGroupProps, 'role' | 'children'> {
  options: readonly { value: Value; label: string }[];
}

export function RadioGroup<Value extends string>({
  options,
  value,
  onChange,
  ...group
}: RadioGroupProps<Value>): ReactNode {
  const name = useId();
  return (
    <ChoiceGroup role="radiogroup" {...group}>
      {options.map((option) => (
        <Choice
          key={option.value}
          type="radio"
          name={name}
          label={option.label}
          checked={option.value === value}
          onChange={() => onChange(option.value)}
        />
      ))}
    </ChoiceGroup>
  );
}

export function Checkbox({ value, onChange, ...choice }: Binding<boolean> & Labelled): ReactNode {
  return <Choice type="checkbox" checked={value} onChange={() => onChange(!value)} {...choice} />;
}

interface PickerProps<Value> extends Omit<NativeSelectProps, 'data' | 'value' | 'onChange'> {
  data: readonly (Value | { value: Value; label: string; disabled?: boolean })[];
  /** Without one, the option whose value is empty is shown. */
  value: Value | undefined;
  onChange: (value: Value) => void;
}

/** The browser's own select, which reports the chosen value with its type. */
export function Picker<Value extends string>({ value, onChange, ...select }: PickerProps<Value>): ReactNode {
  const pick: NativeSelectProps['onChange'] = ({ target }) => onChange(target.value as Value);
  return <NativeSelect {...select} value={value ?? ''} onChange={pick} />;
}
