import { Button } from '@mantine/core';
import { IconX } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { cut } from '#shared/text.ts';

const LABEL_LENGTH = 24;

/** Says what a feed is narrowed to while its filter is closed, and clears that in one step. */
export function ChosenFilter({ label, onClear }: { label: string; onClear: () => void }): ReactNode {
  return (
    <Button
      variant="default"
      size="xs"
      c="var(--wf-accent)"
      title={`Clear this filter: ${label}`}
      rightSection={<IconX size={14} role="img" aria-label="(clear)" />}
      onClick={onClear}
    >
      Only&nbsp;<bdi>{cut(label, LABEL_LENGTH)}</bdi>
    </Button>
  );
}
