import { Switch } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { useQueryClient } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import type { CountryReport } from '#shared/api/countries.ts';
import { api } from '#web/lib/api.ts';
import { useAction } from '#web/lib/forms/use-action.ts';
import { ConfirmDialog } from '#web/ui/confirm-dialog.tsx';
import { showNotice } from '#web/ui/notice.tsx';

export function WatchSwitch({ country: { code, name, ours } }: { country: CountryReport }): ReactNode {
  const queryClient = useQueryClient();
  const [confirming, confirmation] = useDisclosure();
  const watchId = ours?.watchId;
  const reread = (): Promise<unknown> =>
    Promise.all(
      ['countries', 'watchlist', 'alerts'].map((key) => queryClient.invalidateQueries({ queryKey: [key] })),
    );
  const start = useAction({
    send: (country: string, key) => api.addWatch('countries', { country }, key),
    onSuccess: reread,
    onError: ({ message }) => {
      showNotice({ failed: true, message: `Failed to watch ${name}. ${message}` });
      // Only the reply may have been lost.
      void reread();
    },
  });
  const stop = useAction({
    send: async () => watchId && api.deleteWatch('countries', watchId),
    onSuccess: () => reread().then(confirmation.close),
  });

  function change(): void {
    if (watchId) confirmation.open();
    else start.mutate(code);
  }

  return (
    <>
      <Switch label="Watch this country" checked={Boolean(watchId) || start.isPending} onChange={change} />
      <ConfirmDialog
        opened={confirming}
        title={`Stop watching ${name}?`}
        action="Stop watching"
        mutation={stop}
        onClose={confirmation.close}
      >
        The watch is removed for everyone, along with the alerts that it raised.
      </ConfirmDialog>
    </>
  );
}
