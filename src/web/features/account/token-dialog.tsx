import { NativeSelect, TextInput } from '@mantine/core';
import type { ReactNode } from 'react';
import type { CreatedToken, NewToken } from '#shared/api/tokens.ts';
import { markingsWithin } from '#shared/tlp.ts';
import { api } from '#web/lib/api.ts';
import { useForm } from '#web/lib/forms/use-form.ts';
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

type Values = Omit<NewToken, 'days'> & { days: string };
const INITIAL: Values = { name: '', access: 'read', tlp: 'GREEN', days: '90' };

function send(values: Values, key: string): Promise<CreatedToken> {
  return api.createToken({ ...values, days: Number(values.days) }, key);
}

export function TokenDialog({ isAdmin, onClose }: { isAdmin: boolean; onClose: () => void }): ReactNode {
  const create = useForm({
    initial: INITIAL,
    labels: { tlp: 'TLP ceiling', days: 'Lifetime' },
    send,
    // Nobody saw the token whose reply was lost, and it is not the one that is wanted now.
    amend: async (unseen, values, key) => {
      await api.revokeToken(unseen.id);
      return send(values, key);
    },
    onSaved: useAccountRefresh(),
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
          {...create.field('name')}
        />
        {isAdmin && (
          <RadioGroup
            legend="Access"
            options={ACCESS_OPTIONS}
            value={create.values.access}
            onChange={(access) => create.change({ access })}
          />
        )}
        <NativeSelect
          label="TLP ceiling"
          description={`Nothing marked above it is served. Unmarked articles, the watchlist and alerts count as AMBER${isAdmin ? '' : ", which takes an admin's token"}.`}
          data={markingsWithin(isAdmin ? 'RED' : 'GREEN')}
          {...create.field('tlp')}
        />
        <NativeSelect label="Lifetime" data={LIFETIMES} {...create.field('days')} />
      </ActionForm>
    </Dialog>
  );
}
