import { Button, Group, NativeSelect } from '@mantine/core';
import { IconList, IconMapPinPlus } from '@tabler/icons-react';
import type { ReactElement } from 'react';
import type { SeverityLevel } from '#shared/feeds/events.ts';
import { type MapFilter, TIME_WINDOWS } from './map-filter.ts';

const TIMES = [
  { value: '', label: 'Any time' },
  ...TIME_WINDOWS.map(({ days, label }) => ({ value: String(days), label })),
];
const LEVELS: { value: SeverityLevel | ''; label: string }[] = [
  { value: '', label: 'Any severity' },
  { value: 'moderate', label: 'Moderate or worse' },
  { value: 'severe', label: 'Severe or worse' },
  { value: 'extreme', label: 'Extreme only' },
];

interface Props {
  filter: MapFilter;
  onFilter: (parameters: Record<string, string>) => void;
  isListing: boolean;
  /** Missing while a report's form has the list's place. */
  onToggleList?: () => void;
  onReport: () => void;
}

export function MapToolbar({ filter, onFilter, isListing, onToggleList, onReport }: Props): ReactElement {
  return (
    <Group className="map-toolbar" gap={8} p={8}>
      <NativeSelect
        size="xs"
        aria-label="Time window"
        data={TIMES}
        value={filter.days ?? ''}
        onChange={(event) => onFilter({ days: event.currentTarget.value })}
      />
      <NativeSelect
        size="xs"
        aria-label="Lowest severity"
        data={LEVELS}
        value={filter.level ?? ''}
        onChange={(event) => onFilter({ level: event.currentTarget.value })}
      />
      <Group gap={8} flex="1 1 auto" justify="space-between">
        <Button
          variant={isListing ? 'filled' : 'default'}
          size="xs"
          leftSection={<IconList size={14} aria-hidden />}
          aria-expanded={isListing}
          disabled={!onToggleList}
          onClick={onToggleList}
        >
          Events in view
        </Button>
        <Button
          variant="default"
          size="xs"
          leftSection={<IconMapPinPlus size={14} aria-hidden />}
          onClick={onReport}
        >
          Report an event
        </Button>
      </Group>
    </Group>
  );
}
