import { type ReactNode, useId } from 'react';
import { Choice, ChoiceGroup } from './choices.tsx';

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
