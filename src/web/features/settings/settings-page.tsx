import { Divider, Group, Stack } from '@mantine/core';
import { useMutation, useQuery, useQueryClient } from '@tanstack/react-query';
import { type ReactNode, type SubmitEvent, useEffect, useState } from 'react';
import { useSearchParams } from 'react-router';
import { sessionQuery } from '#web/lib/use-session.ts';
import { withLabels } from '#web/lib/with-labels.ts';
import { BusyButton } from '#web/ui/busy-button.tsx';
import { Card, CardBody } from '#web/ui/card.tsx';
import { showNotice } from '#web/ui/notice.tsx';
import { Page } from '#web/ui/page.tsx';
import { InlineError, Loaded } from '#web/ui/states.tsx';
import { CveLookup, ProductName, Trash } from './setting-groups.tsx';
import { changeSettings, type GroupProps, readSettings, type Settings } from './settings.ts';
import { TileFields } from './tile-fields.tsx';

const queryKey = ['settings'];
const SAVED = { message: 'Settings saved.', seconds: 4 };
const LABELS = {
  productName: 'Product name',
  tiles: 'Map tiles',
  'tiles.imageryUrl': 'Imagery template',
  'tiles.namesUrl': 'Place names template',
  trashDays: 'Days in the trash',
  url: 'Look-up address',
};

function useNoticeAfterReload(): void {
  const [search, setSearch] = useSearchParams();
  useEffect(() => {
    if (!search.has('saved')) return;
    showNotice(SAVED);
    setSearch({}, { replace: true });
  }, [search, setSearch]);
}

function SettingsForm({ saved }: { saved: Settings }): ReactNode {
  const queryClient = useQueryClient();
  const [changes, setChanges] = useState<Partial<Settings>>({});
  const save = useMutation({
    mutationFn: changeSettings,
    onSuccess: async (stored, sent) => {
      // A page's content security policy names the tile hosts, and is fixed when the page loads.
      if ('tiles' in sent) return location.replace('?saved');
      queryClient.setQueryData(queryKey, stored);
      setChanges({});
      showNotice(SAVED);
      await queryClient.invalidateQueries({ queryKey: ['portal'] });
      await queryClient.invalidateQueries({ queryKey: sessionQuery.queryKey });
    },
  });

  const fields: GroupProps = {
    settings: { ...saved, ...changes },
    change: (more) => setChanges({ ...changes, ...more }),
  };

  function submit(event: SubmitEvent): void {
    event.preventDefault();
    save.mutate(changes);
  }

  return (
    <form onSubmit={submit}>
      <Stack>
        <ProductName {...fields} />
        <Divider />
        <TileFields {...fields} />
        <Divider />
        <Trash {...fields} />
        <Divider />
        <CveLookup {...fields} />
        {save.error && <InlineError message={withLabels(save.error.message, LABELS)} />}
        <Group>
          <BusyButton type="submit" variant="default" busy={save.isPending}>
            Save settings
          </BusyButton>
        </Group>
      </Stack>
    </form>
  );
}

/** `children` are the cards of other features' settings, which save themselves. */
export function SettingsPage({ children }: { children?: ReactNode }): ReactNode {
  useNoticeAfterReload();
  const settings = useQuery({ queryKey, queryFn: readSettings, gcTime: 0 });
  return (
    <Page title="Settings" subtitle="These apply to everyone who uses the portal.">
      <Stack maw="58rem">
        <Card title="General">
          <Loaded query={settings} loading="Loading settings..." failed="Failed to load settings.">
            {(saved) => (
              <CardBody>
                <SettingsForm saved={saved} />
              </CardBody>
            )}
          </Loaded>
        </Card>
        {children}
      </Stack>
    </Page>
  );
}
