import { Button, Text } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import type { ReactNode } from 'react';
import { api } from '#web/lib/api.ts';
import { useForm } from '#web/lib/forms/use-form.ts';
import { useOnceOnly } from '#web/lib/use-once-only.ts';
import { ActionForm } from '#web/ui/action-form.tsx';
import { Card, CardBody } from '#web/ui/card.tsx';
import { Choice } from '#web/ui/choices.tsx';
import { CurrentPasswordField, NewPasswordField } from '#web/ui/credential-fields.tsx';
import { Dialog } from '#web/ui/dialog.tsx';
import { showNotice } from '#web/ui/notice.tsx';
import { useAccountRefresh } from './queries.ts';

function PasswordDialog({ onClose }: { onClose: () => void }): ReactNode {
  const refresh = useAccountRefresh();
  const onceOnly = useOnceOnly(
    'That is not your current password. Your earlier try, whose answer was lost, has probably changed it already.',
  );
  const form = useForm({
    initial: { currentPassword: '', newPassword: '', endOtherSignIns: true },
    send: (change) => onceOnly(api.changePassword(change)),
    onSaved: () => {
      showNotice({ message: 'Your password has been changed.' });
      onClose();
      return refresh();
    },
    warns: false,
  });

  return (
    <Dialog title="Change your password" onClose={onClose}>
      <ActionForm action="Change password" mutation={form} onCancel={onClose}>
        <CurrentPasswordField {...form.field('currentPassword')} />
        <NewPasswordField {...form.field('newPassword')} />
        <Choice
          type="checkbox"
          label="End my other sign-ins"
          checked={form.values.endOtherSignIns}
          onChange={({ currentTarget }) => form.change({ endOtherSignIns: currentTarget.checked })}
        />
      </ActionForm>
    </Dialog>
  );
}

export function PasswordCard({ hasPassword }: { hasPassword: boolean }): ReactNode {
  const [isChanging, dialog] = useDisclosure();
  return (
    <Card title="Password">
      <CardBody>
        <Text size="sm">
          {hasPassword
            ? 'Use a long password that you use nowhere else.'
            : 'You use single sign-on, and have no password here.'}
        </Text>
        {hasPassword && (
          <Button variant="default" size="xs" mt="sm" onClick={dialog.open}>
            Change password
          </Button>
        )}
        {isChanging && <PasswordDialog onClose={dialog.close} />}
      </CardBody>
    </Card>
  );
}
