import { Switch } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { useMutation, useQueryClient } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import type { CountryReport } from '#shared/api/countries.ts';
import { api } from '#web/lib/api.ts';
import { ConfirmDialog } from '#web/ui/confirm-dialog.tsx';
import { showNotice } from '#web/ui/notice.tsx';

export function WatchSwitch({ country: { code, name, ours } }: { country: CountryReport }): ReactNode {
  const queryClient = useQueryClient();
  const [confirming, confirmation] = useDisclosure();
  const watchId = ours?.watchId;
  const toggle = useMutation({
    mutationFn: async () => {
      await (watchId ? api.deleteWatch('countries', watchId) : api.addWatch('countries', { country: code }));
    },
    onSuccess: confirmation.close,
    onError: ({ message }) => {
      if (!confirming) showNotice({ failed: true, message: `Failed to watch ${name}. ${message}` });
    },
    onSettled: () =>
      Promise.all(
        ['countries', 'watchlist', 'alerts'].map((key) => queryClient.invalidateQueries({ queryKey: [key] })),
      ),
  });

  function change(): void {
    if (toggle.isPending) return;
    if (watchId) confirmation.open();
    else toggle.mutate();
  }

  return (
    <>
      <Switch label="Watch this country" checked={Boolean(watchId) || toggle.isPending} onChange={change} />
      <ConfirmDialog
        opened={confirming}
        title={`Stop watching ${name}?`}
        action="Stop watching"
        mutation={toggle}
        onClose={confirmation.close}
      >
        The watch is removed for everyone, along with the alerts that it raised.
      </ConfirmDialog>
    </>
  );
}
