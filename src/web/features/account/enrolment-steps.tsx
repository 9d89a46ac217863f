import { Center, Code, Text } from '@mantine/core';
import { useInputState } from '@mantine/hooks';
import { useMutation } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import type { Enrolment, OwnAccount } from '#shared/api/accounts.ts';
import { api } from '#web/lib/api.ts';
import { ActionForm } from '#web/ui/action-form.tsx';
import { CodeField } from '#web/ui/credential-fields.tsx';
import { QrCode } from './qr-code.tsx';
import { ReauthenticationForm } from './reauthentication-form.tsx';

interface EnrolmentStepsProps {
  account: OwnAccount;
  onEnrolled: (recoveryCodes: string[]) => void;
  onCancel?: () => void;
}

/** Prove who you are, scan the key, then show that the app has it. */
export function EnrolmentSteps({ account, onEnrolled, onCancel }: EnrolmentStepsProps): ReactNode {
  const [enrolment, setEnrolment] = useState<Enrolment>();
  const [code, setCode] = useInputState('');
  const confirm = useMutation({
    mutationFn: () => api.confirmEnrolment(code),
    onSuccess: ({ recoveryCodes }) => onEnrolled(recoveryCodes),
    gcTime: 0,
  });

  if (!enrolment) {
    return (
      <ReauthenticationForm
        account={account}
        action="Continue"
        send={api.beginEnrolment}
        onAccepted={setEnrolment}
        onCancel={onCancel}
      >
        You need an authenticator app, on your phone or in your password manager. Finishing ends your other
        sign-ins.
      </ReauthenticationForm>
    );
  }
  return (
    <ActionForm action="Turn on" mutation={confirm} onCancel={onCancel}>
      <Text size="sm">Scan this with your authenticator app, or type the key beneath it.</Text>
      <Center>
        <QrCode text={enrolment.uri} label="QR code of the key" />
      </Center>
      <Code p="xs" fz={12} ta="center" style={{ userSelect: 'all' }}>
        {enrolment.seed.match(/.{1,4}/g)?.join(' ')}
      </Code>
      <CodeField
        description="The six digits that the app now shows."
        inputMode="numeric"
        autoFocus
        value={code}
        onChange={setCode}
      />
    </ActionForm>
  );
}
