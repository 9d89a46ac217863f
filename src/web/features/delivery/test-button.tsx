import type { ButtonProps } from '@mantine/core';
import { useQueryClient } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import type { Outcome } from '#shared/api/delivery.ts';
import { useAction } from '#web/lib/forms/use-action.ts';
import { BusyButton } from '#web/ui/busy-button.tsx';
import { showNotice } from '#web/ui/notice.tsx';

interface TestButtonProps extends ButtonProps {
  send: () => Promise<Outcome>;
}

export function TestButton({ send, ...button }: TestButtonProps): ReactNode {
  const queryClient = useQueryClient();
  const test = useAction({
    send: () => send().finally(() => queryClient.invalidateQueries({ queryKey: ['delivery', 'log'] })),
    onSuccess: ({ status, accepted, outcome }) =>
      showNotice(
        status === 'sent'
          ? {
              message: accepted ? 'The test was accepted. Check that it arrived.' : 'The test was sent.',
              seconds: 4,
            }
          : { message: `The test failed. ${outcome}`, failed: true },
      ),
    onError: ({ message }) => showNotice({ message: `The test failed. ${message}`, failed: true }),
  });
  return <BusyButton variant="default" {...button} busy={test.isPending} onClick={() => test.mutate()} />;
}
