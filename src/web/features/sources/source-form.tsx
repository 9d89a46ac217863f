import { Button, Group, Stack } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { type ReactNode, type SubmitEvent, useState } from 'react';
import { Link } from 'react-router';
import type { NewSourceRequest, SourceKindInfo } from '#shared/api/sources.ts';
import { api } from '#web/lib/api.ts';
import { BusyButton } from '#web/ui/busy-button.tsx';
import { Card, CardBody } from '#web/ui/card.tsx';
import { LeaveWarning } from '#web/ui/leave-warning.tsx';
import { InlineError } from '#web/ui/states.tsx';
import { fullAddress, type SourceValues } from './form-values.ts';
import { PreviewCard } from './preview-card.tsx';
import { KindFields, SourceFields } from './source-fields.tsx';
import classes from './sources.module.css';

interface SourceFormProps {
  initial: SourceValues;
  /** Given for a new source, whose kind can still be chosen. */
  kinds?: SourceKindInfo[];
  action: 'Add' | 'Save';
  cancelTo: string;
  onSave: (source: NewSourceRequest) => Promise<void>;
}

export function SourceForm({ initial, kinds, action, cancelTo, onSave }: SourceFormProps): ReactNode {
  const [first] = useState(initial);
  const [values, setValues] = useState(first);
  const { kind, name, collection, uploadsOnly } = values;
  const url = fullAddress(values.url);
  const preview = useMutation({ mutationFn: api.previewSource });
  const save = useMutation({
    mutationFn: (address: string | null) =>
      onSave({
        kind,
        name,
        collection,
        url: address,
        intervalMinutes: uploadsOnly ? undefined : Number(values.intervalMinutes),
      }),
  });

  function change(changes: Partial<SourceValues>): void {
    if ('url' in changes || 'uploadsOnly' in changes) preview.reset();
    setValues({ ...values, ...changes });
  }

  /** A new address is read before it is saved, to catch a slip and to turn a home page into its feed. */
  function submit(event: SubmitEvent): void {
    event.preventDefault();
    const isUnchanged = !kinds && url === initial.url;
    if (uploadsOnly) save.mutate(null);
    else if (preview.data || isUnchanged) save.mutate(preview.data?.url ?? url);
    else preview.mutate({ kind, url }, { onSuccess: (found) => save.mutate(found.url) });
  }

  return (
    <div className={classes.columns}>
      <LeaveWarning when={values !== first && (save.isIdle || save.isError)}>
        What you typed in this form will be lost.
      </LeaveWarning>
      <Card title="Settings">
        <CardBody>
          <form onSubmit={submit}>
            <Stack gap="sm">
              {kinds && <KindFields kinds={kinds} values={values} onChange={change} />}
              <SourceFields values={values} onChange={change} />
              {save.error && <InlineError message={save.error.message} />}
              {preview.isError && (
                <InlineError message="The address could not be read. The preview says why.">
                  <BusyButton
                    variant="default"
                    size="xs"
                    mt={6}
                    busy={save.isPending}
                    onClick={({ currentTarget }) => currentTarget.form?.reportValidity() && save.mutate(url)}
                  >
                    {action} anyway
                  </BusyButton>
                </InlineError>
              )}
              <Group gap="xs" mt={4}>
                <BusyButton type="submit" busy={save.isPending || preview.isPending}>
                  {action} source
                </BusyButton>
                <Button
                  variant="default"
                  disabled={uploadsOnly || !url}
                  onClick={() => preview.mutate({ kind, url })}
                >
                  Preview
                </Button>
                <Button component={Link} to={cancelTo} variant="default" ml="auto">
                  Cancel
                </Button>
              </Group>
            </Stack>
          </form>
        </CardBody>
      </Card>
      <PreviewCard attempt={preview} uploadsOnly={uploadsOnly} />
    </div>
  );
}
