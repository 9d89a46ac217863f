import { Group, NativeSelect, TextInput } from '@mantine/core';
import type { ReactNode } from 'react';
import type { AuditFilter } from '#shared/api/audit.ts';
import { TextFilter } from '#web/ui/text-filter.tsx';
import { AREA_LABELS, type ChangeFilter } from './use-audit-filter.ts';

const AREAS = [
  { value: '', label: 'All' },
  ...Object.entries(AREA_LABELS).map(([value, label]) => ({ value, label })),
];
const DAYS = [
  ['from', 'From (UTC)'],
  ['to', 'To (UTC)'],
] as const;

export function AuditFilters({ filter, change }: { filter: AuditFilter; change: ChangeFilter }): ReactNode {
  return (
    <Group gap="sm" align="flex-end" px="md" py="sm">
      <TextFilter text={filter.q ?? ''} onChange={(q) => change({ q })} />
      <NativeSelect
        label="Area"
        w="9.5rem"
        data={AREAS}
        value={filter.area ?? ''}
        onChange={(event) => change({ area: event.currentTarget.value })}
      />
      <Group gap="sm" wrap="nowrap">
        {DAYS.map(([name, label]) => (
          <TextInput
            key={name}
            type="date"
            label={label}
            w="9.5rem"
            max="9999-12-31"
            value={filter[name] ?? ''}
            onChange={(event) => change({ [name]: event.currentTarget.value })}
          />
        ))}
      </Group>
    </Group>
  );
}
