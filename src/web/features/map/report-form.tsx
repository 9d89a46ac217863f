import { combineTexts } from '#shared/text.ts';
import './report-form.css';
import { Button, Group, Stack } from '@mantine/core';
import { useQueryClient } from '@tanstack/react-query';
import { type ReactElement, useEffect, useId, useRef } from 'react';
import type { Versioned } from '#shared/api/versions.ts';
import { titleCase } from '#shared/text.ts';
import { api } from '#web/lib/api.ts';
import { useEditForm } from '#web/lib/forms/use-edit-form.ts';
import { BusyButton } from '#web/ui/busy-button.tsx';
import { Form, FormError } from '#web/ui/form.tsx';
import { ReportFields } from './report-fields.tsx';
import { REPORT_LABELS, type ReportedEvent, type ReportValues, reportOf, valuesOf } from './report-values.ts';
import { useRereadEvents } from './use-map-events.ts';
import { usePositionPicker } from './use-position-picker.ts';

interface Props {
  /** The report to correct. Without one, a new one is made. */
  event?: ReportedEvent;
  onSaved: (id: string) => void;
  onCancel: () => void;
}

function textOf(name: string, { event_date, level }: ReportValues): string | undefined {
  if (name === 'event_date') return event_date.replace('T', ' ');
  return name === 'level' ? titleCase(level) : undefined;
}

/** Stands beside the map rather than in a dialog, so that the map can be moved and clicked meanwhile. */
export function ReportForm({ event, onSaved, onCancel }: Props): ReactElement {
  const fields = useRef<HTMLDivElement>(null);
  const headingId = useId();
  const queryClient = useQueryClient();
  const rereadEvents = useRereadEvents();
  const form = useEditForm({
    name: `report ${event?.id}`,
    stored: event && { version: 1, ...event },
    valuesOf: (stored: Versioned<ReportedEvent> | undefined) => valuesOf(stored),
    documentOf: reportOf,
    create: api.reportEvent,
    update: ({ id }, changes) => api.correctReport(id, changes),
    labels: REPORT_LABELS,
    together: { Position: ['latitude', 'longitude'] },
    textOf,
    combine: (name, theirs, mine) =>
      name === 'description' ? combineTexts(theirs.description, mine.description) : undefined,
    onSaved: (saved) => {
      queryClient.setQueryData(['map', 'event', saved.id], saved);
      return rereadEvents();
    },
    onDone: ({ id }) => onSaved(id),
  });
  usePositionPicker(form.values, form.change);

  useEffect(() => {
    const opener = document.activeElement;
    fields.current?.querySelector('input')?.focus();
    return () => {
      if (opener instanceof HTMLElement && document.activeElement === document.body) opener.focus();
    };
  }, []);

  return (
    <Form form={form} className="map-aside report-form" aria-labelledby={headingId}>
      <h2 id={headingId}>{event ? 'Correct this report' : 'Report an event'}</h2>
      <Stack ref={fields} gap={6} px={12} fz={13}>
        <ReportFields form={form} />
      </Stack>
      <div className="report-form-foot">
        <FormError form={form} heading="Failed to save the report." />
        <Group gap={8}>
          <BusyButton type="submit" size="xs" busy={form.isPending}>
            {event ? 'Save correction' : 'Add to the map'}
          </BusyButton>
          <Button variant="default" size="xs" onClick={onCancel}>
            Cancel
          </Button>
        </Group>
        <small>Everyone sees the report, with your email address.</small>
      </div>
    </Form>
  );
}
