import { Group, NativeSelect, Text, Textarea, TextInput } from '@mantine/core';
import type { ChangeEvent, ReactElement } from 'react';
import { EVENT_CATEGORIES } from '#shared/feeds/event-categories.ts';
import { SEVERITY_LEVELS } from '#shared/feeds/severity-levels.ts';
import { titleCase } from '#shared/text.ts';
import { Choice } from '#web/ui/choices.tsx';
import type { ReportValues } from './report-values.ts';

const LEVELS = SEVERITY_LEVELS.map((level) => ({ value: level, label: titleCase(level) }));

interface Props {
  values: ReportValues;
  onChange: (changes: Partial<ReportValues>) => void;
}

interface Binding {
  size: 'xs';
  value: string;
  onChange: (event: ChangeEvent<{ value: string }>) => void;
}

export function ReportFields({ values, onChange }: Props): ReactElement {
  const bind = (name: Exclude<keyof ReportValues, 'ended'>): Binding => ({
    size: 'xs',
    value: values[name],
    onChange: (event) => onChange({ [name]: event.currentTarget.value }),
  });

  return (
    <>
      <TextInput label="Title" required maxLength={300} {...bind('title')} />
      <Group gap={8} wrap="nowrap">
        <NativeSelect label="Category" flex={3} data={EVENT_CATEGORIES} {...bind('category')} />
        <NativeSelect label="Severity" flex={2} data={LEVELS} {...bind('level')} />
      </Group>
      <div>
        <Group gap={8} grow>
          <TextInput
            label="Latitude"
            required
            type="number"
            step="any"
            min={-90}
            max={90}
            {...bind('latitude')}
          />
          <TextInput
            label="Longitude"
            required
            type="number"
            step="any"
            min={-180}
            max={180}
            {...bind('longitude')}
          />
        </Group>
        <Text size="xs" c="dimmed" mt={4}>
          Click the map, or type decimal degrees.
        </Text>
      </div>
      <TextInput label="Location" maxLength={300} {...bind('location')} />
      <TextInput label="Date and time (UTC)" required type="datetime-local" {...bind('when')} />
      <Textarea label="Description" rows={3} maxLength={10_000} {...bind('description')} />
      <TextInput label="Link" type="url" placeholder="https://" {...bind('link')} />
      <Choice
        type="checkbox"
        label="It has ended"
        checked={values.ended}
        onChange={(event) => onChange({ ended: event.currentTarget.checked })}
      />
    </>
  );
}
