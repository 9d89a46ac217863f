import { Divider, Group, Stack, Textarea, TextInput } from '@mantine/core';
import { useQuery, useQueryClient } from '@tanstack/react-query';
import { type ReactNode, useEffect, useState } from 'react';
import { useSearchParams } from 'react-router';
import type { AdminSettings, GeneralSettings, OwnTiles } from '#shared/api/settings.ts';
import type { Versioned } from '#shared/api/versions.ts';
import { api } from '#web/lib/api.ts';
import { counted, DAY_MS } from '#web/lib/format.ts';
import { costOfLeaving } from '#web/lib/forms/unsaved.ts';
import { useAction } from '#web/lib/forms/use-action.ts';
import { useEditForm } from '#web/lib/forms/use-edit-form.ts';
import { type FormState, isSame } from '#web/lib/forms/use-form.ts';
import { sessionQuery, usePortal } from '#web/lib/session.ts';
import { TLP_OPTIONS } from '#web/ui/badges.tsx';
import { BusyButton } from '#web/ui/buttons.tsx';
import { Checkbox, Picker, RadioGroup } from '#web/ui/choices.tsx';
import { ConfirmDialog, Form, FormError, RequiredInput } from '#web/ui/form.tsx';
import { showNotice } from '#web/ui/notice.tsx';
import { Page } from '#web/ui/page.tsx';
import { LoadedCard } from '#web/ui/states.tsx';

/** As typed. */
type SettingsValues = Omit<GeneralSettings, 'productName' | 'trashDays' | 'ownDomains'> &
  Record<'productName' | 'trashDays' | 'ownDomains', string>;

interface GroupProps {
  form: FormState<SettingsValues>;
}

function CveLookup({ form }: GroupProps): ReactNode {
  const offline = usePortal().data?.offline;
  const note = offline
    ? ' This server is offline, so it can reach only the hosts that its operator allows.'
    : '';
  return (
    <Stack gap="sm">
      <Checkbox
        label="Look up single CVEs outside, for their CVSS score"
        description={`Each look-up sends a CVE id from this server's address to an outside service, which then knows which vulnerabilities your staff write about, drafts included, and when. No article text is sent. Known exploitation and EPSS come from bulk files, which reveal nothing and work without this setting.${note}`}
        {...form.bind('cveLookup')}
      />
      <RequiredInput
        label="Look-up address"
        description="A service or mirror of CVE records, with {id} where the CVE id goes."
        {...form.field('cveUrl')}
      />
    </Stack>
  );
}

const CHOICES: { value: string; label: string; tiles: AdminSettings['tiles'] }[] = [
  { value: 'default', label: "The server's default", tiles: null },
  { value: 'eox', label: 'Sentinel-2 cloudless by EOX (free, detail to zoom 14)', tiles: 'eox' },
  { value: 'esri', label: 'Esri imagery and place names (needs an ArcGIS licence)', tiles: 'esri' },
  { value: 'bundled', label: 'The built-in map only (usable to zoom 6)', tiles: 'bundled' },
  { value: 'own', label: 'Your own layers', tiles: { imageryUrl: null, namesUrl: null, credit: '' } },
];

function OwnLayers({ own, form }: GroupProps & { own: OwnTiles }): ReactNode {
  const edit = (more: Partial<OwnTiles>): void => form.change({ tiles: { ...own, ...more } });
  return (
    <>
      <TextInput
        label="Imagery template"
        description="Web Mercator tiles, with {z}, {x} and {y}. Leave it empty for the built-in imagery."
        placeholder="https://tiles.example.com/{z}/{x}/{y}.jpg"
        error={form.errorOf('tiles.imageryUrl')}
        value={own.imageryUrl ?? ''}
        onChange={({ target }) => edit({ imageryUrl: target.value.trim() || null })}
      />
      <TextInput
        label="Place names template"
        description="Transparent tiles over the imagery. Leave it empty for the built-in borders and names."
        error={form.errorOf('tiles.namesUrl')}
        value={own.namesUrl ?? ''}
        onChange={({ target }) => edit({ namesUrl: target.value.trim() || null })}
      />
      <TextInput
        label="Credit"
        maxLength={500}
        value={own.credit}
        onChange={({ target }) => edit({ credit: target.value })}
      />
    </>
  );
}

function TileFields({ form }: GroupProps): ReactNode {
  const { tiles } = form.values;
  const note = usePortal().data?.offline
    ? ' This server is offline, so only hosts that its operator allows can be chosen.'
    : '';
  const own = typeof tiles === 'object' ? tiles : null;
  const preset = typeof tiles === 'string' ? tiles : 'default';
  return (
    <Stack gap="sm">
      <RadioGroup
        stacked
        options={CHOICES}
        legend="Map tiles"
        description={`Browsers fetch the tiles, so their host sees where staff look.${note}`}
        value={own ? 'own' : preset}
        onChange={(chosen) => form.change({ tiles: CHOICES.find(({ value }) => value === chosen)?.tiles })}
      />
      {own && <OwnLayers own={own} form={form} />}
    </Stack>
  );
}

const queryKey = ['settings'];
const SAVED = { message: 'Settings saved.', seconds: 4 };
const LABELS = {
  productName: 'Product name',
  tiles: 'Map tiles',
  'tiles.imageryUrl': 'Imagery template',
  'tiles.namesUrl': 'Place names template',
  trashDays: 'Days in the trash',
  readerCeiling: 'Readers see articles up to',
  reviewRequired: 'Require a review',
  ownDomains: 'Our own domains and networks',
  cveLookup: 'Look up single CVEs',
  cveUrl: 'Look-up address',
};

function useNoticeAfterReload(): void {
  const [search, setSearch] = useSearchParams();
  useEffect(() => {
    if (!search.has('saved')) return;
    showNotice(SAVED);
    setSearch({}, { replace: true });
  }, [search, setSearch]);
}

function valuesOf({ version: _version, ...settings }: Versioned<GeneralSettings>): SettingsValues {
  return {
    ...settings,
    productName: settings.productName ?? '',
    trashDays: String(settings.trashDays),
    ownDomains: settings.ownDomains.join('\n'),
  };
}

function settingsOf(values: SettingsValues): GeneralSettings {
  return {
    ...values,
    productName: values.productName.trim() || null,
    trashDays: Number(values.trashDays),
    ownDomains: values.ownDomains.split(/[\s,;]+/).filter(Boolean),
  };
}

/** Counts the articles that have been in the trash for more than `days`. */
async function countDue(days: number): Promise<number> {
  const deletedBefore = new Date(Date.now() - days * DAY_MS).toISOString();
  return (await api.trash({ deletedBefore, limit: 0, offset: 0 })).total;
}

function SettingsForm({ saved }: { saved: Versioned<GeneralSettings> }): ReactNode {
  const queryClient = useQueryClient();
  const [loadedWith] = useState(saved.tiles);
  const form = useEditForm({
    name: 'settings',
    stored: saved,
    labels: LABELS,
    valuesOf: (stored = saved) => valuesOf(stored),
    documentOf: settingsOf,
    update: (_, changes) => api.changeSettings(changes),
    onSaved: async (stored) => {
      // A page's content security policy names the tile hosts, and is fixed when the page loads.
      const needsReload = !isSame(stored.tiles, loadedWith);
      if (needsReload && !costOfLeaving()) return location.replace('?saved');
      queryClient.setQueryData(queryKey, stored);
      showNotice(
        needsReload ? { message: 'Settings saved. Reload the page to see the new map tiles.' } : SAVED,
      );
      await queryClient.invalidateQueries({ queryKey: ['portal'] });
      await queryClient.invalidateQueries({ queryKey: sessionQuery.queryKey });
    },
  });
  const due = useAction({ send: countDue, onSuccess: (count) => count === 0 && form.mutate() });

  function submit(): void {
    const { trashDays } = settingsOf(form.values);
    if (trashDays === settingsOf(form.base).trashDays) form.mutate();
    else due.mutate(trashDays);
  }

  function purge(): void {
    due.reset();
    form.mutate();
  }

  return (
    <Form form={form} onSubmit={submit}>
      <Stack>
        <TextInput
          label="Product name"
          description="Shown on every screen, on the login page and in messages. Leave it empty for the server's default."
          maxLength={60}
          styles={{ wrapper: { maxWidth: '24rem' } }}
          {...form.field('productName')}
        />
        <Divider />
        <TileFields form={form} />
        <Divider />
        <RequiredInput
          type="number"
          min={0}
          max={365}
          label="Days in the trash"
          description="With 0, a deleted article can be brought back for one minute, and is then purged with its history. With more, everyone gets a Trash page to restore it from."
          styles={{ wrapper: { maxWidth: '8rem' } }}
          {...form.field('trashDays')}
        />
        <Divider />
        <Picker
          label="Readers see articles up to"
          description="Above this marking, people with the reader role see only the articles that name them."
          styles={{ wrapper: { maxWidth: '14rem' } }}
          data={TLP_OPTIONS}
          {...form.bind('readerCeiling')}
        />
        <Checkbox
          label="Require a review"
          description="Nothing is published, or changed while published, until a second person approves it. That holds for admins, scripts and imports too."
          {...form.bind('reviewRequired')}
        />
        <Divider />
        <Textarea
          label="Our own domains and networks"
          description="One on each line. Their addresses, subdomains, mailboxes and pages start unticked beside an article. Any that are shared are revoked, unless a writer ticked them by hand. A watch's owner in one of these domains is mailed its alerts in full, even without an account."
          placeholder={'example.com\n198.51.100.0/24'}
          rows={4}
          spellCheck={false}
          styles={{ wrapper: { maxWidth: '24rem' } }}
          {...form.field('ownDomains')}
        />
        <Divider />
        <CveLookup form={form} />
        <FormError form={due.error ? due : form} />
        <Group>
          <BusyButton type="submit" variant="default" busy={form.isPending || due.isPending}>
            Save settings
          </BusyButton>
        </Group>
      </Stack>
      <ConfirmDialog
        opened={Boolean(due.data)}
        title={`Purge ${counted(due.data ?? 0, 'article')} from the trash?`}
        action="Save and purge"
        mutation={{ mutate: purge, isPending: false, error: null }}
        onClose={due.reset}
      >
        Articles that have been in the trash for longer than the new period are permanently deleted, with
        their history and attachments.
      </ConfirmDialog>
    </Form>
  );
}

/** `children` are the cards of other features' settings, which save themselves. */
export function SettingsPage({ children }: { children?: ReactNode }): ReactNode {
  useNoticeAfterReload();
  const settings = useQuery({ queryKey, queryFn: api.settings, gcTime: 0 });
  return (
    <Page title="Settings" subtitle="These apply to everyone who uses the portal.">
      <Stack maw="58rem">
        <LoadedCard title="General" query={settings} what="settings">
          {(saved) => <SettingsForm saved={saved} />}
        </LoadedCard>
        {children}
      </Stack>
    </Page>
  );
}
