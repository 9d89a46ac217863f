import { Group, NativeSelect, Text, Textarea, TextInput } from '@mantine/core';
import type { ReactElement } from 'react';
import { EVENT_CATEGORIES, SEVERITY_LEVELS } from '#shared/feeds/events.ts';
import { titleCase } from '#shared/text.ts';
import type { FieldBinding, FormState } from '#web/lib/forms/use-form.ts';
import { Choice } from '#web/ui/choices.tsx';
import { REPORT_LABELS, type ReportValues } from './report-values.ts';

const LEVELS = SEVERITY_LEVELS.map((level) => ({ value: level, label: titleCase(level) }));

export function ReportFields({ form }: { form: FormState<ReportValues> }): ReactElement {
  const bind = (
    name: Exclude<keyof ReportValues, 'ended'>,
  ): FieldBinding & { label: string; size: 'xs' } => ({
    ...form.field(name),
    label: REPORT_LABELS[name],
    size: 'xs',
  });

  return (
    <>
      <TextInput required maxLength={300} {...bind('title')} />
      <Group gap={8} wrap="nowrap">
        <NativeSelect flex={3} data={EVENT_CATEGORIES} {...bind('category')} />
        <NativeSelect flex={2} data={LEVELS} {...bind('level')} />
      </Group>
      <div>
        <Group gap={8} grow align="flex-start">
          <TextInput required type="number" step="any" min={-90} max={90} {...bind('latitude')} />
          <TextInput required type="number" step="any" min={-180} max={180} {...bind('longitude')} />
        </Group>
        <Text size="xs" c="dimmed" mt={4}>
          Click the map, or type decimal degrees.
        </Text>
      </div>
      <TextInput maxLength={300} {...bind('location')} />
      <TextInput required type="datetime-local" {...bind('event_date')} />
      <Textarea rows={3} maxLength={10_000} {...bind('description')} />
      <TextInput type="url" placeholder="https://" {...bind('link')} />
      <Choice
        type="checkbox"
        label={REPORT_LABELS.ended}
        checked={form.values.ended}
        onChange={(event) => form.change({ ended: event.currentTarget.checked })}
      />
    </>
  );
}
