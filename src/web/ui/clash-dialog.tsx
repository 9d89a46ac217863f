import { Button, Group, Stack, Text, Textarea } from '@mantine/core';
import { type ReactNode, useId, useState } from 'react';
import type { Clash, ClashChoice, ClashingField } from '#web/lib/forms/use-edit-form.ts';
import { Choice } from './choices.tsx';
import classes from './clash-dialog.module.css';
import { Dialog } from './dialog.tsx';

interface SidesProps {
  field: ClashingField;
  chosen: ClashChoice | undefined;
  onChoose: (choice: ClashChoice) => void;
}

function Sides({ field, chosen, onChoose }: SidesProps): ReactNode {
  const { label, theirs, mine, combined, combinedText } = field;
  const group = useId();
  const option = (name: string, choice: ClashChoice): ReactNode => (
    <Choice type="radio" name={group} label={name} onChange={() => onChoose(choice)} />
  );

  return (
    <fieldset className={classes.clash}>
      <legend>{label}</legend>
      <div className={classes.side}>
        {option('Keep theirs', 'theirs')}
        <p dir="auto">{theirs || <i>{theirs === undefined ? 'A secret, which is not shown' : 'Empty'}</i>}</p>
      </div>
      <div className={classes.side}>
        {option('Keep mine', 'mine')}
        <p dir="auto">{mine || <i>Empty</i>}</p>
      </div>
      <div className={classes.wide}>
        {combined !== undefined && option('Combine both', { combined })}
        {combinedText && <p dir="auto">{combinedText}</p>}
        {typeof chosen === 'object' && typeof chosen.combined === 'string' && (
          <Textarea
            aria-label={`Combined ${label}`}
            autosize
            mt={6}
            value={chosen.combined}
            onChange={(event) => onChoose({ combined: event.currentTarget.value })}
          />
        )}
      </div>
    </fieldset>
  );
}

/** Theirs beside mine, for each field that two people changed. */
export function ClashDialog({ clash: { fields, settle, dismiss } }: { clash: Clash }): ReactNode {
  const [choices, setChoices] = useState<Record<string, ClashChoice>>({});

  return (
    <Dialog title="Someone else changed this while you were writing" size="large" onClose={dismiss}>
      <Stack gap="sm">
        <Text size="sm" c="dimmed">
          Nothing has been overwritten. Choose what to keep where you both made changes; the rest is merged.
        </Text>
        {fields.map((field) => (
          <Sides
            key={field.name}
            field={field}
            chosen={choices[field.name]}
            onChoose={(choice) => setChoices({ ...choices, [field.name]: choice })}
          />
        ))}
        <Group justify="flex-end" gap="xs">
          <Button variant="default" onClick={dismiss}>
            Back to my text
          </Button>
          <Button disabled={!fields.every(({ name }) => name in choices)} onClick={() => settle(choices)}>
            Save these choices
          </Button>
        </Group>
      </Stack>
    </Dialog>
  );
}
