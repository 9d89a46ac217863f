import { Stack, TextInput } from '@mantine/core';
import type { ReactNode } from 'react';
import { usePortal } from '#web/lib/use-portal.ts';
import { Choice } from '#web/ui/choices.tsx';
import type { GroupProps } from './settings.ts';

export function ProductName({ settings, change }: GroupProps): ReactNode {
  return (
    <TextInput
      label="Product name"
      description="Shown on every screen, on the login page and in messages. Leave it empty for the server's default."
      maxLength={60}
      styles={{ wrapper: { maxWidth: '24rem' } }}
      defaultValue={settings.productName ?? ''}
      onChange={({ target }) => change({ productName: target.value.trim() || null })}
    />
  );
}

export function Trash({ settings, change }: GroupProps): ReactNode {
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
      defaultValue={settings.trashDays}
      onChange={({ target }) => change({ trashDays: Number(target.value) })}
    />
  );
}

export function CveLookup({ settings, change }: GroupProps): ReactNode {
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
        checked={settings.cveLookup}
        onChange={({ target }) => change({ cveLookup: target.checked })}
      />
      <TextInput
        required
        withAsterisk={false}
        label="Look-up address"
        description="A service or mirror of CVE records, with {id} where the CVE id goes."
        value={settings.cveUrl}
        onChange={({ target }) => change({ cveUrl: target.value })}
      />
    </Stack>
  );
}
