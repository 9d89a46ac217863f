import { Text } from '@mantine/core';
import { useInputState } from '@mantine/hooks';
import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import type { OwnAccount, Reauthentication } from '#shared/api/accounts.ts';
import { ActionForm } from '#web/ui/action-form.tsx';
import { CodeField, CurrentPasswordField } from '#web/ui/credential-fields.tsx';

interface ReauthenticationFormProps<Reply> {
  account: OwnAccount;
  action: string;
  send: (proof: Reauthentication) => Promise<Reply>;
  onAccepted: (reply: Reply) => void;
  onCancel?: () => void;
  /** What is about to happen. */
  children: ReactNode;
}

/** Asks for whatever the account signs in with, before its second factor changes. */
export function ReauthenticationForm<Reply>({
  account,
  action,
  send,
  onAccepted,
  onCancel,
  children,
}: ReauthenticationFormProps<Reply>): ReactNode {
  const [password, setPassword] = useInputState('');
  const [code, setCode] = useInputState('');
  const prove = useMutation({
    mutationFn: () => send({ password: password || undefined, code: code || undefined }),
    onSuccess: (reply) => onAccepted(reply),
    gcTime: 0,
  });

  return (
    <ActionForm action={action} mutation={prove} onCancel={onCancel}>
      <Text size="sm">{children}</Text>
      {account.hasPassword && <CurrentPasswordField value={password} onChange={setPassword} />}
      {account.secondFactor !== 'none' && <CodeField value={code} onChange={setCode} />}
    </ActionForm>
  );
}
