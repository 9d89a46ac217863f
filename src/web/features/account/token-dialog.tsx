import { NativeSelect, TextInput } from '@mantine/core';
import { useInputState } from '@mantine/hooks';
import { useMutation } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import type { NewToken } from '#shared/api/tokens.ts';
import { markingsWithin, type Tlp } from '#shared/tlp.ts';
import { api } from '#web/lib/api.ts';
import { ActionForm } from '#web/ui/action-form.tsx';
import { Dialog } from '#web/ui/dialog.tsx';
import { RadioGroup } from '#web/ui/radio-group.tsx';
import { ShownOnce } from '#web/ui/shown-once.tsx';
import { useAccountRefresh } from './queries.ts';

export const ACCESS_LABELS = { read: 'Read only', write: 'Read and write' };
const ACCESS_OPTIONS = (['read', 'write'] as const).map((value) => ({ value, label: ACCESS_LABELS[value] }));

const LIFETIMES = [
  { value: '7', label: '7 days' },
  { value: '30', label: '30 days' },
  { value: '90', label: '90 days' },
  { value: '365', label: '1 year' },
  { value: '730', label: '2 years' },
];

export function TokenDialog({ isAdmin, onClose }: { isAdmin: boolean; onClose: () => void }): ReactNode {
  const [name, setName] = useInputState('');
  const [access, setAccess] = useState<NewToken['access']>('read');
  const [tlp, setTlp] = useInputState<Tlp>('GREEN');
  const [days, setDays] = useInputState('90');
  const create = useMutation({
    mutationFn: () => api.createToken({ name, access, tlp, days: Number(days) }),
    onSuccess: useAccountRefresh(),
    gcTime: 0,
  });

  if (create.data) {
    return (
      <Dialog title={`Token for ${create.data.name}`} ignoresEscape onClose={onClose}>
        <ShownOnce secret={create.data.token} onDone={onClose}>
          Copy the token now: it is shown only once. Send it in the header "Authorization: Bearer".
        </ShownOnce>
      </Dialog>
    );
  }
  return (
    <Dialog title="New API token" onClose={onClose}>
      <ActionForm action="Create token" mutation={create} onCancel={onClose}>
        <TextInput
          label="Name"
          description="What will use it."
          required
          withAsterisk={false}
          maxLength={100}
          value={name}
          onChange={setName}
        />
        {isAdmin && (
          <RadioGroup legend="Access" options={ACCESS_OPTIONS} value={access} onChange={setAccess} />
        )}
        <NativeSelect
          label="TLP ceiling"
          description={`Nothing marked above it is served. Unmarked articles, the watchlist and alerts count as AMBER${isAdmin ? '' : ", which takes an admin's token"}.`}
          data={markingsWithin(isAdmin ? 'RED' : 'GREEN')}
          value={tlp}
          onChange={setTlp}
        />
        <NativeSelect label="Lifetime" data={LIFETIMES} value={days} onChange={setDays} />
      </ActionForm>
    </Dialog>
  );
}
