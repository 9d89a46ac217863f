import { Button, type ElementProps, TextInput } from '@mantine/core';
import { useDebouncedCallback } from '@mantine/hooks';
import { IconFilter, IconFilterFilled, IconSearch } from '@tabler/icons-react';
import { type ReactNode, type Ref, useEffect, useRef, useState } from 'react';
import classes from './card.module.css';
import { Card } from './card.tsx';

interface FilterButtonProps extends ElementProps<'button', 'color'> {
  /** Whether any filter differs from its default. */
  active: boolean;
  ref?: Ref<HTMLButtonElement>;
}

export function FilterButton({ active, children = 'Filter', ...button }: FilterButtonProps): ReactNode {
  const icon = active ? (
    <IconFilterFilled size={16} color="var(--wf-accent)" aria-hidden />
  ) : (
    <IconFilter size={16} aria-hidden />
  );
  return (
    <Button variant="default" leftSection={icon} {...button}>
      {children}
    </Button>
  );
}

/** Sets a screen's filters side by side, above its table. */
export function FilterCard({ children }: { children: ReactNode }): ReactNode {
  return (
    <Card>
      <div className={classes.filters}>{children}</div>
    </Card>
  );
}

const TYPING_PAUSE_MS = 250;

/** For a text that lives in the address. It reports after a pause in the typing. */
export function TextFilter({
  text,
  onChange,
}: {
  text: string;
  onChange: (text: string) => void;
}): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  const [typed, setTyped] = useState(text);
  const apply = useDebouncedCallback((value: string) => onChange(value.trim()), TYPING_PAUSE_MS);

  // A link may change the address, but one that lags behind the typing must not overwrite it.
  useEffect(() => {
    if (document.activeElement !== input.current) setTyped(text);
  }, [text]);

  return (
    <TextInput
      ref={input}
      flex="1 1 auto"
      aria-label="Narrow by text"
      placeholder="Narrow by text"
      maxLength={200}
      leftSection={<IconSearch size={16} aria-hidden />}
      value={typed}
      onChange={({ currentTarget: { value } }) => {
        setTyped(value);
        apply(value);
      }}
    />
  );
}
