import { Stack, TextInput } from '@mantine/core';
import type { ReactNode } from 'react';
import type { GeneralSettings } from '#shared/api/settings.ts';
import type { FormState } from '#web/lib/forms/use-form.ts';
import { usePortal } from '#web/lib/use-portal.ts';
import { Choice } from '#web/ui/choices.tsx';

/** As typed. */
export type SettingsValues = Omit<GeneralSettings, 'productName' | 'trashDays'> &
  Record<'productName' | 'trashDays', string>;

export interface GroupProps {
  form: FormState<SettingsValues>;
}

export function ProductName({ form }: GroupProps): ReactNode {
  return (
    <TextInput
      label="Product name"
      description="Shown on every screen, on the login page and in messages. Leave it empty for the server's default."
      maxLength={60}
      styles={{ wrapper: { maxWidth: '24rem' } }}
      {...form.field('productName')}
    />
  );
}

export function Trash({ form }: GroupProps): ReactNode {
  return (
    <TextInput
      type="number"
      required
      withAsterisk={false}
      min={0}
      max={365}
      label="Days in the trash"
      description="With 0, a deleted article can be brought back for one minute, and is then purged with its history. With more, everyone gets a Trash page to restore it from."
      styles={{ wrapper: { maxWidth: '8rem' } }}
      {...form.field('trashDays')}
    />
  );
}

export function CveLookup({ form }: GroupProps): ReactNode {
  const offline = usePortal().data?.offline;
  const note = offline
    ? ' This server is offline, so it can reach only the hosts that its operator allows.'
    : '';
  return (
    <Stack gap="sm">
      <Choice
        type="checkbox"
        label="Look up single CVEs outside, for their CVSS score"
        description={`Each look-up sends a CVE id from this server's address to an outside service, which so learns which vulnerabilities your staff write about, drafts included, and when. No article text is sent. Known exploitation and EPSS come from bulk files, which reveal nothing of this, and work with it off.${note}`}
        checked={form.values.cveLookup}
        onChange={({ target }) => form.change({ cveLookup: target.checked })}
      />
      <TextInput
        required
        withAsterisk={false}
        label="Look-up address"
        description="A service or mirror of CVE records, with {id} where the CVE id goes."
        {...form.field('cveUrl')}
      />
    </Stack>
  );
}
