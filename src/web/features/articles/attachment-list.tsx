import { ActionIcon, Anchor, Group, Stack, Text } from '@mantine/core';
import { IconX } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { attachmentAddress } from '#shared/articles/attachments.ts';
import { PickFileButton } from '#web/ui/pick-file-button.tsx';
import { SIZE_LIMIT } from './use-uploads.ts';
import type { Writing } from './use-writing.ts';

export function AttachmentList({ writing: { values, change, uploads } }: { writing: Writing }): ReactNode {
  const remove = (removed: string): void =>
    change(({ attachments }) => ({ attachments: attachments.filter(({ id }) => id !== removed) }));

  return (
    <Stack gap={6} px="1.25rem" py="sm" role="group" aria-label="Attachments">
      <Group gap="0.25rem 0.75rem">
        <Text size="sm" fw={600}>
          Attachments
        </Text>
        <PickFileButton size="xs" busy={false} onPick={uploads.attach}>
          Attach a file
        </PickFileButton>
        <Text size="xs" c="dimmed">
          Up to {SIZE_LIMIT} each. Paste a screenshot into a long field to show it there.
        </Text>
      </Group>
      {values.attachments.map(({ id, name }) => (
        <Group key={id} gap="xs" wrap="nowrap">
          <Anchor href={attachmentAddress(id)} target="_blank" size="sm" truncate>
            {name}
          </Anchor>
          <ActionIcon variant="default" size={24} aria-label={`Remove ${name}`} onClick={() => remove(id)}>
            <IconX size={14} aria-hidden />
          </ActionIcon>
        </Group>
      ))}
    </Stack>
  );
}
