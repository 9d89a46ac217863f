import type { ComponentProps, ReactNode } from 'react';
import classes from './choices.module.css';

interface ChoiceGroupProps {
  legend: string;
  role?: 'radiogroup';
  children: ReactNode;
}

export function ChoiceGroup({ legend, role, children }: ChoiceGroupProps): ReactNode {
  return (
    <fieldset role={role} className={classes.group}>
      <legend>{legend}</legend>
      <div className={classes.choices}>{children}</div>
    </fieldset>
  );
}

interface ChoiceProps extends ComponentProps<'input'> {
  type: 'radio' | 'checkbox';
  label: string;
}

/** The browser's own control: a filter may list a thousand, which Mantine's are too heavy for. */
export function Choice({ label, ...input }: ChoiceProps): ReactNode {
  return (
    <label className={classes.choice}>
      <input {...input} />
      <bdi>{label}</bdi>
    </label>
  );
}
