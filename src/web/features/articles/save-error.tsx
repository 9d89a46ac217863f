import { Anchor, Button, Group } from '@mantine/core';
import type { ReactNode } from 'react';
import { hasStatus } from '#web/lib/api/request.ts';
import { InlineError } from '#web/ui/states.tsx';

interface SaveErrorProps {
  error: Error;
  savedAddress: string;
  onOverwrite: () => void;
}

export function SaveError({ error, savedAddress, onOverwrite }: SaveErrorProps): ReactNode {
  return (
    <InlineError message="Failed to save changes.">
      {error.message} Your text is still here.
      {hasStatus(error, 409) && (
        <Group gap="md" mt={6}>
          <Anchor href={savedAddress} target="_blank" inherit fw={550}>
            Read their version in a new tab
          </Anchor>
          <Button variant="default" size="xs" onClick={onOverwrite}>
            Replace it with mine
          </Button>
        </Group>
      )}
    </InlineError>
  );
}
