import { Text } from '@mantine/core';
import type { ReactNode } from 'react';
import type { OwnAccount, Reauthentication } from '#shared/api/accounts.ts';
import { useForm } from '#web/lib/forms/use-form.ts';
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
  const prove = useForm({
    initial: { password: '', code: '' },
    labels: { password: 'Current password' },
    send: ({ password, code }) => send({ password: password || undefined, code: code || undefined }),
    onSaved: (reply) => onAccepted(reply),
    warns: false,
  });

  return (
    <ActionForm action={action} mutation={prove} onCancel={onCancel}>
      <Text size="sm">{children}</Text>
      {account.hasPassword && <CurrentPasswordField {...prove.field('password')} />}
      {account.secondFactor !== 'none' && <CodeField {...prove.field('code')} />}
    </ActionForm>
  );
}
