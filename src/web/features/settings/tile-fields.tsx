import { Stack, TextInput } from '@mantine/core';
import type { ReactNode } from 'react';
import type { AdminSettings, OwnTiles } from '#shared/api/settings.ts';
import { usePortal } from '#web/lib/use-portal.ts';
import { RadioGroup } from '#web/ui/radio-group.tsx';
import type { GroupProps } from './setting-groups.tsx';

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

export function TileFields({ form }: GroupProps): ReactNode {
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
