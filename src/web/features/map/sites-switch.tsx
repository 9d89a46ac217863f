import { Group, Switch } from '@mantine/core';
import type { UseQueryResult } from '@tanstack/react-query';
import type { ReactNode } from 'react';

interface Props {
  query: UseQueryResult<unknown[]>;
  checked: boolean;
  onChange: (checked: boolean) => void;
}

/** Also the legend for the sites' marker. */
export function SitesSwitch({ query, checked, onChange }: Props): ReactNode {
  if (query.isLoadingError) return <small>Our sites could not be loaded.</small>;
  if (!query.data?.length) return null;
  return (
    <Group justify="space-between" pr={2}>
      <Switch
        size="xs"
        label="Our sites"
        checked={checked}
        onChange={(event) => onChange(event.currentTarget.checked)}
      />
      <span className="sites-legend" />
    </Group>
  );
}
