import { Button, Center, Code, Stack, Text } from '@mantine/core';
import { queryOptions, useQuery, useQueryClient } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { encode } from 'uqr';
import type { Enrolment, OwnAccount, Reauthentication } from '#shared/api/accounts.ts';
import { ApiError, hasStatus } from '#web/lib/api/request.ts';
import { api } from '#web/lib/api.ts';
import { useForm } from '#web/lib/forms/use-form.ts';
import { CodeField, CurrentPasswordField } from '#web/ui/credential-fields.tsx';
import { ActionForm } from '#web/ui/form.tsx';
import { ShownOnce } from '#web/ui/shown-once.tsx';
import { Loaded } from '#web/ui/states.tsx';

export const ownAccountQuery = queryOptions({ queryKey: ['account', 'own'], queryFn: api.ownAccount });

/** Black on white in both themes, inside the four-module margin of ISO/IEC 18004, as scanners expect. */
function QrCode({ text, label }: { text: string; label: string }): ReactNode {
  const { data, size } = encode(text, { border: 4, ecc: 'M' });
  const squares = data.flatMap((row, y) => row.map((isDark, x) => (isDark ? `M${x} ${y}h1v1h-1z` : '')));
  return (
    <svg
      role="img"
      aria-label={label}
      width={220}
      viewBox={`0 0 ${size} ${size}`}
      shapeRendering="crispEdges"
    >
      <rect width={size} height={size} fill="white" />
      <path d={squares.join('')} fill="black" />
    </svg>
  );
}

export function RecoveryCodeList({ codes, onDone }: { codes: string[]; onDone: () => void }): ReactNode {
  return (
    <ShownOnce secret={codes.join('\n')} onDone={onDone}>
      Keep these recovery codes somewhere safe, apart from your phone. Each can be used once instead of the
      app's code. They are shown only now.
    </ShownOnce>
  );
}

interface ReauthenticationFormProps<Reply> {
  account: OwnAccount;
  action: string;
  send: (proof: Reauthentication) => Promise<Reply>;
  onAccepted: (reply: Reply) => void;
  onCancel?: () => void;
  /** What is about to happen. */
  children: ReactNode;
}

/** Asks for the account's password and code, if it has them, before its second factor is changed. */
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

/** Three steps: sign in again, scan the key, and enter a code from the app. */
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

export function RequiredEnrolment({ onDone }: { onDone: () => void }): ReactNode {
  const account = useQuery(ownAccountQuery);
  const [codes, setCodes] = useState<string[]>();

  if (codes) return <RecoveryCodeList codes={codes} onDone={onDone} />;
  return (
    <Loaded query={account} what="your account">
      {(own) => <EnrolmentSteps account={own} onEnrolled={setCodes} />}
    </Loaded>
  );
}
