import { Kbd, TextInput } from '@mantine/core';
import { useDidUpdate, useWindowEvent } from '@mantine/hooks';
import { IconSearch } from '@tabler/icons-react';
import { type ReactNode, useRef, useState } from 'react';
import { useMatch, useNavigate, useSearchParams } from 'react-router';
import { Form } from '#web/ui/form.tsx';

/** In these elements, a slash is typed and does not jump to the search box. */
const OWNS_KEYS = 'input:not([type="radio"], [type="checkbox"]), textarea, select, [role="dialog"]';

export function SearchBox(): ReactNode {
  const navigate = useNavigate();
  const [parameters] = useSearchParams();
  const searched = useMatch('/search') ? (parameters.get('q') ?? '') : '';
  const [text, setText] = useState(searched);
  const input = useRef<HTMLInputElement>(null);

  useDidUpdate(() => setText(searched), [searched]);
  // Matched by character and not by key, since many layouts need Shift for it.
  useWindowEvent('keydown', (event) => {
    const isTaken = event.target instanceof Element && event.target.closest(OWNS_KEYS);
    if (event.key !== '/' || event.ctrlKey || event.metaKey || isTaken) return;
    event.preventDefault();
    input.current?.focus();
    input.current?.select();
  });

  function submit(): void {
    if (text.trim()) navigate(`/search?q=${encodeURIComponent(text.toWellFormed())}`);
  }

  return (
    <search>
      <Form onSubmit={submit}>
        <TextInput
          ref={input}
          type="search"
          maw={460}
          aria-label="Search"
          aria-keyshortcuts="/"
          placeholder="Search advisories, threat actors and geo-political articles"
          leftSection={<IconSearch size={16} aria-hidden />}
          rightSection={
            <Kbd size="xs" visibleFrom="xs" aria-hidden>
              /
            </Kbd>
          }
          rightSectionPointerEvents="none"
          styles={{ input: { textOverflow: 'ellipsis' } }}
          value={text}
          onChange={(event) => setText(event.currentTarget.value)}
        />
      </Form>
    </search>
  );
}
