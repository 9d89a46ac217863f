import { Menu } from '@mantine/core';
import { IconPlaylistAdd } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import type { AddedLine, LineSubject } from '#shared/api/brief-draft.ts';
import { briefsApi } from '#web/lib/api/briefs.ts';
import { useReread } from '#web/lib/api.ts';
import { type Action, useAction } from '#web/lib/forms/use-action.ts';
import { useMayWrite } from '#web/lib/session.ts';
import { ActionButton, IconButton } from './buttons.tsx';
import { noticeFailure, showNotice } from './notice.tsx';

const NAME = 'Add to brief';
const icon = <IconPlaylistAdd size={16} aria-hidden />;

function useAdding(subject: LineSubject): Action<void, AddedLine> {
  const reread = useReread('brief-draft');
  return useAction({
    send: () => briefsApi.addLine(subject),
    onSuccess: ({ isNew }) => {
      showNotice({
        message: isNew ? 'Added to the next brief.' : 'This is in the next brief already.',
        action: { label: 'Open the draft', to: '/briefs/draft' },
        seconds: 6,
      });
      return reread();
    },
    onError: noticeFailure('It was not added to the brief.'),
  });
}

interface AddToBriefProps {
  subject: LineSubject;
  /** An icon alone, for a row. */
  compact?: boolean;
}

export function AddToBrief({ subject, compact }: AddToBriefProps): ReactNode {
  const adding = useAdding(subject);
  if (!useMayWrite()) return null;
  if (compact) {
    const add = (): void => adding.mutate();
    return (
      <IconButton icon={IconPlaylistAdd} iconSize={16} size={30} label={NAME} title={NAME} onClick={add} />
    );
  }
  return (
    <ActionButton variant="default" leftSection={icon} action={adding}>
      {NAME}
    </ActionButton>
  );
}

export function AddToBriefItem({ subject }: { subject: LineSubject }): ReactNode {
  const adding = useAdding(subject);
  return (
    <Menu.Item leftSection={icon} onClick={() => adding.mutate()}>
      {NAME}
    </Menu.Item>
  );
}
