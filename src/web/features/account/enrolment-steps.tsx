import { Button, Center, Code, Stack, Text } from '@mantine/core';
import { useQueryClient } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import type { Enrolment, OwnAccount } from '#shared/api/accounts.ts';
import { ApiError, hasStatus } from '#web/lib/api/request.ts';
import { api } from '#web/lib/api.ts';
import { useForm } from '#web/lib/forms/use-form.ts';
import { ActionForm } from '#web/ui/action-form.tsx';
import { CodeField } from '#web/ui/credential-fields.tsx';
import { QrCode } from './qr-code.tsx';
import { ReauthenticationForm } from './reauthentication-form.tsx';

interface Outcomes {
  onEnrolled: (recoveryCodes: string[]) => void;
  onCancel?: () => void;
}

interface KeyStepProps extends Outcomes {
  enrolment: Enrolment;
  onStartAgain: () => void;
}

function KeyStep({ enrolment, onEnrolled, onCancel, onStartAgain }: KeyStepProps): ReactNode {
  const queryClient = useQueryClient();
  const confirm = useForm({
    initial: { code: '' },
    send: ({ code }) => api.confirmEnrolment(code),
    onSaved: ({ recoveryCodes }) => onEnrolled(recoveryCodes),
    warns: false,
  });

  if (confirm.error instanceof ApiError && confirm.error.details.isEnrolled) {
    return (
      <Stack gap="sm">
        <Text role="alert" size="sm">
          {confirm.error.message}
        </Text>
        <Button autoFocus onClick={onCancel ?? (() => queryClient.invalidateQueries())}>
          Done
        </Button>
      </Stack>
    );
  }
  if (hasStatus(confirm.error, 409)) {
    const startAgain = (
      <Button autoFocus fullWidth={!onCancel} onClick={onStartAgain}>
        Start again
      </Button>
    );
    return (
      <ActionForm action={undefined} mutation={confirm} alternative={startAgain} onCancel={onCancel}>
        <Text size="sm">You will get a new key. The one that you have just scanned is not in use.</Text>
      </ActionForm>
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
        {...confirm.field('code')}
      />
    </ActionForm>
  );
}

/** Prove who you are, scan the key, then show that the app has it. */
export function EnrolmentSteps({ account, ...outcomes }: Outcomes & { account: OwnAccount }): ReactNode {
  const [enrolment, setEnrolment] = useState<Enrolment>();
  if (enrolment)
    return <KeyStep {...outcomes} enrolment={enrolment} onStartAgain={() => setEnrolment(undefined)} />;
  return (
    <ReauthenticationForm
      account={account}
      action="Continue"
      send={api.beginEnrolment}
      onAccepted={setEnrolment}
      onCancel={outcomes.onCancel}
    >
      You need an authenticator app, on your phone or in your password manager. Finishing ends your other
      sign-ins.
    </ReauthenticationForm>
  );
}
