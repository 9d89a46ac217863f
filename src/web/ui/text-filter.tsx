import { TextInput } from '@mantine/core';
import { useDebouncedCallback } from '@mantine/hooks';
import { IconSearch } from '@tabler/icons-react';
import { type ReactNode, useEffect, useRef, useState } from 'react';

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
