import { useQueryClient } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { ApiError } from '#web/lib/api/request.ts';
import { api } from '#web/lib/api.ts';
import { useForm } from '#web/lib/forms/use-form.ts';
import { useProductName } from '#web/lib/session.ts';
import { CodeField } from '#web/ui/credential-fields.tsx';
import { ActionForm } from '#web/ui/form.tsx';
import { LoneCard } from '#web/ui/lone-card.tsx';
import { adoptSession } from './session.ts';

/** `onLeave` returns to the password step. `expired` is true if this step timed out. */
export function SecondFactorStep({ onLeave }: { onLeave: (expired: boolean) => void }): ReactNode {
  const queryClient = useQueryClient();
  const verify = useForm({
    initial: { code: '' },
    send: async ({ code }) => {
      try {
        await api.signInWithCode(code);
      } catch (error) {
        if (error instanceof ApiError && error.code === 'CHALLENGE_EXPIRED') onLeave(true);
        throw error;
      }
      await adoptSession(queryClient);
    },
    warns: false,
  });

  return (
    <LoneCard title={useProductName()} subtitle="One more step: your second factor">
      <ActionForm action="Verify" mutation={verify} onCancel={() => onLeave(false)}>
        <CodeField autoFocus {...verify.field('code')} />
      </ActionForm>
    </LoneCard>
  );
}
