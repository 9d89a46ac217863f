import { useInputState } from '@mantine/hooks';
import { useMutation, useQueryClient } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { ApiError } from '#web/lib/api/request.ts';
import { api } from '#web/lib/api.ts';
import { useProductName } from '#web/lib/use-session.ts';
import { ActionForm } from '#web/ui/action-form.tsx';
import { CodeField } from '#web/ui/credential-fields.tsx';
import { LoneCard } from '#web/ui/lone-card.tsx';
import { adoptSession } from './session.ts';

/** `onLeave` returns to the first step, saying whether this one has lapsed. */
export function SecondFactorStep({ onLeave }: { onLeave: (expired: boolean) => void }): ReactNode {
  const queryClient = useQueryClient();
  const [code, setCode] = useInputState('');
  const verify = useMutation({
    mutationFn: async () => {
      await api.signInWithCode(code);
      await adoptSession(queryClient);
    },
    onError: (error) => {
      if (error instanceof ApiError && error.code === 'CHALLENGE_EXPIRED') onLeave(true);
    },
    gcTime: 0,
  });

  return (
    <LoneCard title={useProductName()} subtitle="One more step: your second factor">
      <ActionForm action="Verify" mutation={verify} onCancel={() => onLeave(false)}>
        <CodeField autoFocus value={code} onChange={setCode} />
      </ActionForm>
    </LoneCard>
  );
}
