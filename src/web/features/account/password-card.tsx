import { Button, Text } from '@mantine/core';
import { useDisclosure, useInputState } from '@mantine/hooks';
import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { api } from '#web/lib/api.ts';
import { ActionForm } from '#web/ui/action-form.tsx';
import { Card, CardBody } from '#web/ui/card.tsx';
import { Choice } from '#web/ui/choices.tsx';
import { CurrentPasswordField, NewPasswordField } from '#web/ui/credential-fields.tsx';
import { Dialog } from '#web/ui/dialog.tsx';
import { showNotice } from '#web/ui/notice.tsx';
import { useAccountRefresh } from './queries.ts';

function PasswordDialog({ onClose }: { onClose: () => void }): ReactNode {
  const refresh = useAccountRefresh();
  const [currentPassword, setCurrentPassword] = useInputState('');
  const [newPassword, setNewPassword] = useInputState('');
  const [endOtherSignIns, setEndOtherSignIns] = useInputState(true);
  const change = useMutation({
    mutationFn: () => api.changePassword({ currentPassword, newPassword, endOtherSignIns }),
    onSuccess: () => {
      showNotice({ message: 'Your password has been changed.' });
      onClose();
      return refresh();
    },
    gcTime: 0,
  });

  return (
    <Dialog title="Change your password" onClose={onClose}>
      <ActionForm action="Change password" mutation={change} onCancel={onClose}>
        <CurrentPasswordField value={currentPassword} onChange={setCurrentPassword} />
        <NewPasswordField value={newPassword} onChange={setNewPassword} />
        <Choice
          type="checkbox"
          label="End my other sign-ins"
          checked={endOtherSignIns}
          onChange={setEndOtherSignIns}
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
