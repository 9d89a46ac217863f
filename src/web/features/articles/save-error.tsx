import { Button } from '@mantine/core';
import type { ReactNode } from 'react';
import { hasStatus } from '#web/lib/api/request.ts';
import { InlineError } from '#web/ui/states.tsx';
import { ClashDialog } from './clash-dialog.tsx';
import { clashOf } from './clashes.ts';
import type { Writing } from './use-writing.ts';

export function SaveError({ writing, message }: { writing: Writing; message: string }): ReactNode {
  const { save, values, base } = writing;
  if (!save.error) return null;

  const clash = clashOf(save.error);
  if (clash) return <ClashDialog writing={writing} clash={clash} />;
  if (base && hasStatus(save.error, 404)) {
    return (
      <InlineError message={message}>
        Someone deleted this while you were writing. Your text is still here.{' '}
        <Button variant="default" size="xs" onClick={() => save.mutate({ values, revive: true })}>
          Bring it back with my text
        </Button>
      </InlineError>
    );
  }
  return <InlineError message={message}>{save.error.message} Your text is still here.</InlineError>;
}
