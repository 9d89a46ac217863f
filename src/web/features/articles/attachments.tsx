import { Anchor, Group, Stack, Text } from '@mantine/core';
import { IconX } from '@tabler/icons-react';
import { type ReactNode, useCallback, useRef, useState } from 'react';
import type { Attachment } from '#shared/api/attachments.ts';
import { attachmentAddress, MAX_ATTACHMENT_BYTES } from '#shared/articles/attachments.ts';
import { api } from '#web/lib/api.ts';
import { reasonOf } from '#web/lib/forms/refusals.ts';
import { IconButton, PickFileButton } from '#web/ui/buttons.tsx';
import { showNotice } from '#web/ui/notice.tsx';
import type { ChangeValues, FormValues } from './form-values.ts';

const SIZE_LIMIT = `${MAX_ATTACHMENT_BYTES / 2 ** 20} MB`;

export interface Uploads {
  running: { key: number; name: string; percent: number }[];
  /** Adds the file to the form's attachments. On failure it shows a notice and returns null. */
  attach: (file: File) => Promise<Attachment | null>;
}

export function useUploads(change: ChangeValues): Uploads {
  const [running, setRunning] = useState<Uploads['running']>([]);
  const count = useRef(0);

  const attach = useCallback(
    async (file: File): Promise<Attachment | null> => {
      const key = count.current++;
      const showProgress = (percent: number): void =>
        setRunning((all) => all.map((upload) => (upload.key === key ? { ...upload, percent } : upload)));
      try {
        if (file.size > MAX_ATTACHMENT_BYTES) throw new Error(`It is larger than ${SIZE_LIMIT}.`);
        setRunning((all) => [...all, { key, name: file.name, percent: 0 }]);
        const attachment = await api.uploadAttachment(file, showProgress);
        change(({ attachments }) => ({ attachments: [...attachments, attachment] }));
        return attachment;
      } catch (error) {
        const cause = error instanceof Error ? reasonOf(error) : '';
        showNotice({ failed: true, message: `${file.name} was not attached. ${cause}`, seconds: 30 });
        return null;
      } finally {
        setRunning((all) => all.filter((upload) => upload.key !== key));
      }
    },
    [change],
  );

  return { running, attach };
}

interface AttachmentListProps {
  writing: { values: FormValues; change: ChangeValues; uploads: Uploads };
}

export function AttachmentList({ writing: { values, change, uploads } }: AttachmentListProps): ReactNode {
  const remove = (removed: string): void =>
    change(({ attachments }) => ({ attachments: attachments.filter(({ id }) => id !== removed) }));

  return (
    <Stack gap={6} px="1.25rem" py="sm" role="group" aria-label="Attachments">
      <Group gap="0.25rem 0.75rem">
        <Text size="sm" fw={600}>
          Attachments
        </Text>
        <PickFileButton size="xs" onPick={uploads.attach}>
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
          <IconButton icon={IconX} size={24} label={`Remove ${name}`} onClick={() => remove(id)} />
        </Group>
      ))}
    </Stack>
  );
}
