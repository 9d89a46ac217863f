import { type ComponentProps, type ReactNode, useId } from 'react';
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

interface ChoiceProps extends ChoiceInputProps {
  label: string;
  description?: string;
}

export function Choice({ label, description, ...input }: ChoiceProps): ReactNode {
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

interface RadioGroupProps<Value> {
  legend: string;
  description?: string;
  stacked?: boolean;
  options: readonly { value: Value; label: string }[];
  value: Value;
  onChange: (value: Value) => void;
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
