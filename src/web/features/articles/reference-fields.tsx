import { ActionIcon, Button, TextInput } from '@mantine/core';
import { IconPlus, IconX } from '@tabler/icons-react';
import { type ReactNode, useRef, useState } from 'react';
import type { Reference } from '#shared/api/articles.ts';
import classes from './article-form.module.css';
import type { Writing } from './use-writing.ts';

export function ReferenceFields({ writing: { values, change } }: { writing: Writing }): ReactNode {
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
          <ActionIcon variant="default" aria-label={`Remove ${name}`} onClick={() => remove(index)}>
            <IconX size={14} aria-hidden />
          </ActionIcon>
        </div>
      ))}
      <Button
        ref={addButton}
        variant="default"
        size="xs"
        leftSection={<IconPlus size={14} aria-hidden />}
        onClick={add}
      >
        Add a reference
      </Button>
    </fieldset>
  );
}
