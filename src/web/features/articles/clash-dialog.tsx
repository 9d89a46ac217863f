import { Button, Group, Stack, Text, Textarea } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { nestPaths, valueAt } from '#shared/articles/field-paths.ts';
import type { ArticleKind } from '#shared/articles/kinds.ts';
import type { Fields } from '#shared/fields.ts';
import { partsOf } from '#web/lib/article-parts.ts';
import { Choice } from '#web/ui/choices.tsx';
import { Dialog } from '#web/ui/dialog.tsx';
import classes from './article-form.module.css';
import { type Clash, combine } from './clashes.ts';
import { changesBetween, documentOf, type FormValues, valuesOf, withChanges } from './form-values.ts';
import type { Writing } from './use-writing.ts';

interface ClashingFieldProps {
  kind: ArticleKind;
  path: string;
  theirs: FormValues;
  mine: FormValues;
  chosen: unknown;
  onChoose: (value: unknown) => void;
}

function ClashingField({ kind, path, theirs, mine, chosen, onChoose }: ClashingFieldProps): ReactNode {
  const [combining, setCombining] = useState(false);
  const part = partsOf(kind).find((each) => each.path === path);
  const label = part?.label ?? path;
  const valueOn = (side: FormValues): unknown => valueAt(documentOf(side), path);
  const combined = combine(kind, path, valueOn(theirs), valueOn(mine));
  const sides = [
    { name: 'Keep theirs', side: theirs },
    { name: 'Keep mine', side: mine },
  ];
  const option = (name: string, value: unknown, isCombined = false): ReactNode => (
    <Choice
      type="radio"
      name={path}
      label={name}
      onChange={() => {
        setCombining(isCombined);
        onChoose(value);
      }}
    />
  );

  return (
    <fieldset className={classes.clash}>
      <legend>{label}</legend>
      {sides.map(({ name, side }) => (
        <div key={name} className={classes.side}>
          {option(name, valueOn(side))}
          <p dir="auto">{part?.textOf(documentOf(side)) || <i>Empty</i>}</p>
        </div>
      ))}
      <div className={classes.wide}>
        {combined !== undefined && option('Combine both', combined, true)}
        {combining && typeof chosen === 'string' && (
          <Textarea
            aria-label={`Combined ${label}`}
            autosize
            mt={6}
            value={chosen}
            onChange={(event) => onChoose(event.currentTarget.value)}
          />
        )}
      </div>
    </fieldset>
  );
}

interface ClashDialogProps {
  writing: Writing;
  clash: Clash;
}

export function ClashDialog({ writing, clash: { paths, current } }: ClashDialogProps): ReactNode {
  const { kind, stored, values, save } = writing;
  const [choices, setChoices] = useState<Fields>({});
  const theirs = valuesOf(kind, current);

  function saveChoices(): void {
    const merged = withChanges(kind, theirs, changesBetween(stored, values));
    save.mutate({ values: withChanges(kind, merged, nestPaths(choices)), onto: current });
  }

  return (
    <Dialog title="Someone else changed this while you were writing" size="large" onClose={save.reset}>
      <Stack gap="sm">
        <Text size="sm" c="dimmed">
          Nothing has been overwritten. Choose what to keep where you both made changes; the rest is merged.
        </Text>
        {paths.map((path) => (
          <ClashingField
            key={path}
            kind={kind}
            path={path}
            theirs={theirs}
            mine={values}
            chosen={choices[path]}
            onChoose={(value) => setChoices({ ...choices, [path]: value })}
          />
        ))}
        <Group justify="flex-end" gap="xs">
          <Button variant="default" onClick={save.reset}>
            Back to my text
          </Button>
          <Button disabled={!paths.every((path) => path in choices)} onClick={saveChoices}>
            Save these choices
          </Button>
        </Group>
      </Stack>
    </Dialog>
  );
}
