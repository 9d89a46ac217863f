import './report-form.css';
import { Button, Group, Stack } from '@mantine/core';
import { useSetState } from '@mantine/hooks';
import { useMutation, useQueryClient } from '@tanstack/react-query';
import { type ReactElement, type SubmitEvent, useEffect, useId, useRef } from 'react';
import type { StaffReport } from '#shared/api/feeds.ts';
import { api } from '#web/lib/api.ts';
import { InlineError } from '#web/ui/states.tsx';
import { ReportFields } from './report-fields.tsx';
import { type ReportedEvent, reportOf, valuesOf } from './report-values.ts';
import { useRereadEvents } from './use-map-events.ts';
import { usePositionPicker } from './use-position-picker.ts';

interface Props {
  /** The report to correct. Without one, a new one is made. */
  event?: ReportedEvent;
  onSaved: (id: string) => void;
  onCancel: () => void;
}

/** Stands beside the map rather than in a dialog, so that the map can be moved and clicked meanwhile. */
export function ReportForm({ event, onSaved, onCancel }: Props): ReactElement {
  const [values, change] = useSetState(valuesOf(event));
  const form = useRef<HTMLFormElement>(null);
  const headingId = useId();
  const queryClient = useQueryClient();
  const rereadEvents = useRereadEvents();
  usePositionPicker(values, change);

  const save = useMutation({
    mutationFn: (report: StaffReport) =>
      event ? api.correctReport(event.id, report) : api.reportEvent(report),
    onSuccess: (saved) => {
      queryClient.setQueryData(['map', 'event', saved.id], saved);
      return rereadEvents();
    },
  });

  useEffect(() => {
    const opener = document.activeElement;
    form.current?.querySelector('input')?.focus();
    return () => {
      if (opener instanceof HTMLElement && document.activeElement === document.body) opener.focus();
    };
  }, []);

  function submit(submission: SubmitEvent): void {
    submission.preventDefault();
    if (!save.isPending) save.mutate(reportOf(values), { onSuccess: ({ id }) => onSaved(id) });
  }

  return (
    <form ref={form} className="map-aside report-form" aria-labelledby={headingId} onSubmit={submit}>
      <h2 id={headingId}>{event ? 'Correct this report' : 'Report an event'}</h2>
      <Stack gap={6} px={12} fz={13}>
        <ReportFields values={values} onChange={change} />
      </Stack>
      <div className="report-form-foot">
        {save.error && (
          <InlineError message="Failed to save the report.">
            {save.error.message} Your text is still here.
          </InlineError>
        )}
        <Group gap={8}>
          <Button type="submit" size="xs" aria-busy={save.isPending}>
            {event ? 'Save correction' : 'Add to the map'}
          </Button>
          <Button variant="default" size="xs" onClick={onCancel}>
            Cancel
          </Button>
        </Group>
        <small>Everyone sees the report, with your email address.</small>
      </div>
    </form>
  );
}
