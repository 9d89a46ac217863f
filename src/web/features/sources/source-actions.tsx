import { Button } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { IconPencil, IconPlayerPause, IconPlayerPlay, IconTrash } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { Link, useNavigate } from 'react-router';
import type { SourceDetails } from '#shared/api/sources.ts';
import { api } from '#web/lib/api.ts';
import { useAction } from '#web/lib/forms/use-action.ts';
import { BusyButton } from '#web/ui/busy-button.tsx';
import { ConfirmDialog } from '#web/ui/confirm-dialog.tsx';
import { showNotice } from '#web/ui/notice.tsx';
import { SOURCES_ADDRESS } from './addresses.ts';
import { useRereadSources } from './queries.ts';
import { RunButton, UploadButton } from './run-buttons.tsx';

function PauseButton({ source: { id, paused } }: { source: SourceDetails }): ReactNode {
  const reread = useRereadSources();
  const toggle = useAction({
    send: () => api.changeSource(id, { paused: !paused }),
    onSuccess: reread,
    onError: (error) => showNotice({ message: error.message, failed: true }),
  });
  const Icon = paused ? IconPlayerPlay : IconPlayerPause;
  return (
    <BusyButton
      variant="default"
      busy={toggle.isPending}
      leftSection={<Icon size={14} aria-hidden />}
      onClick={() => toggle.mutate()}
    >
      {paused ? 'Resume' : 'Pause'}
    </BusyButton>
  );
}

function DeleteButton({ source: { id, name, collection } }: { source: SourceDetails }): ReactNode {
  const [asking, { open, close }] = useDisclosure();
  const navigate = useNavigate();
  const reread = useRereadSources();
  const remove = useAction({
    send: () => api.deleteSource(id),
    onSuccess: async () => {
      await navigate(SOURCES_ADDRESS, { replace: true });
      showNotice({ message: `${name} was deleted. Its items stay.`, seconds: 6 });
      await reread();
    },
  });
  return (
    <>
      <Button
        variant="default"
        c="var(--wf-error)"
        leftSection={<IconTrash size={14} aria-hidden />}
        onClick={open}
      >
        Delete
      </Button>
      <ConfirmDialog
        opened={asking}
        title={`Delete ${name}?`}
        action="Delete source"
        mutation={remove}
        onClose={close}
      >
        Its settings and its record of runs go for good. The items that it collected stay,{' '}
        {collection === 'reference'
          ? 'until another source replaces them'
          : "under their collection's retention"}
        .
      </ConfirmDialog>
    </>
  );
}

export function SourceActions({ source }: { source: SourceDetails }): ReactNode {
  return (
    <>
      {source.url && <RunButton source={source} />}
      <UploadButton source={source} />
      <PauseButton source={source} />
      <Button component={Link} to="edit" variant="default" leftSection={<IconPencil size={14} aria-hidden />}>
        Edit
      </Button>
      <DeleteButton source={source} />
    </>
  );
}
