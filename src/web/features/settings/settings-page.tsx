import { Checkbox, Group, Stack, TextInput } from '@mantine/core';
import { useMutation, useQuery, useQueryClient } from '@tanstack/react-query';
import { type ReactNode, type SubmitEvent, useState } from 'react';
import type { AdminSettings } from '#shared/api/settings.ts';
import { api } from '#web/lib/api.ts';
import { usePortal } from '#web/lib/use-portal.ts';
import { BusyButton } from '#web/ui/busy-button.tsx';
import { Card, CardBody } from '#web/ui/card.tsx';
import { showNotice } from '#web/ui/notice.tsx';
import { Page } from '#web/ui/page.tsx';
import { InlineError, Loaded } from '#web/ui/states.tsx';

const queryKey = ['settings'];

interface GroupProps {
  settings: AdminSettings;
  change: (changes: Partial<AdminSettings>) => void;
}

function Trash({ settings, change }: GroupProps): ReactNode {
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

function CveLookup({ settings, change }: GroupProps): ReactNode {
  const offline = usePortal().data?.offline;
  const note = offline
    ? ' This server is offline, so it can reach only the hosts that its operator allows.'
    : '';
  return (
    <Checkbox
      label="Look up single CVEs outside, for their CVSS score"
      description={`Each look-up sends a CVE id from this server's address to an outside service, which so learns which vulnerabilities your staff write about, drafts included, and when. No article text is sent. Known exploitation and EPSS come from bulk files, which reveal nothing of this, and work with it off.${note}`}
      checked={settings.cveLookup}
      onChange={({ target }) => change({ cveLookup: target.checked })}
    />
  );
}

const GROUPS = [
  { title: 'Deleted articles', Fields: Trash },
  { title: 'Outside look-ups', Fields: CveLookup },
];

function SettingsForm({ saved }: { saved: AdminSettings }): ReactNode {
  const queryClient = useQueryClient();
  const [changes, setChanges] = useState<Partial<AdminSettings>>({});
  const save = useMutation({
    mutationFn: api.changeSettings,
    onSuccess: (stored) => {
      queryClient.setQueryData(queryKey, stored);
      setChanges({});
      showNotice({ message: 'Settings saved.', seconds: 4 });
      return queryClient.invalidateQueries({ queryKey: ['portal'] });
    },
  });

  function submit(event: SubmitEvent): void {
    event.preventDefault();
    save.mutate(changes);
  }

  return (
    <form onSubmit={submit}>
      <Stack maw="48rem">
        {GROUPS.map(({ title, Fields }) => (
          <Card key={title} title={title}>
            <CardBody>
              <Fields
                settings={{ ...saved, ...changes }}
                change={(more) => setChanges({ ...changes, ...more })}
              />
            </CardBody>
          </Card>
        ))}
        {save.error && <InlineError message={save.error.message} />}
        <Group>
          <BusyButton type="submit" busy={save.isPending}>
            Save settings
          </BusyButton>
        </Group>
      </Stack>
    </form>
  );
}

export function SettingsPage(): ReactNode {
  const settings = useQuery({ queryKey, queryFn: api.settings, gcTime: 0 });
  return (
    <Page title="Settings" subtitle="These apply to everyone who uses the portal.">
      <Loaded query={settings} loading="Loading the settings…" failed="The settings could not be loaded.">
        {(saved) => <SettingsForm saved={saved} />}
      </Loaded>
    </Page>
  );
}
