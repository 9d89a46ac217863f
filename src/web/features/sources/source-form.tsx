import { Button, Group, Stack } from '@mantine/core';
import { type ReactNode, useMemo, useState } from 'react';
import { Link, useNavigate } from 'react-router';
import type { SourceDetails, SourceKindInfo } from '#shared/api/sources.ts';
import { addressWarnings } from '#shared/web-link.ts';
import { api } from '#web/lib/api.ts';
import { useAction } from '#web/lib/forms/use-action.ts';
import { useEditForm } from '#web/lib/forms/use-edit-form.ts';
import { BusyButton } from '#web/ui/busy-button.tsx';
import { Card, CardBody } from '#web/ui/card.tsx';
import { Form, FormError } from '#web/ui/form.tsx';
import { InlineError } from '#web/ui/states.tsx';
import { SOURCES_ADDRESS, sourceAddress } from './addresses.ts';
import { fullAddress, requestOf, type SourceValues, valuesOf } from './form-values.ts';
import { PreviewCard } from './preview-card.tsx';
import { useRereadSources, useSourceList } from './queries.ts';
import { KindFields, SourceFields } from './source-fields.tsx';
import classes from './sources.module.css';
import { AddressWarning } from './state-label.tsx';
import { useStartRun } from './use-run.ts';

interface SourceFormProps {
  /** Absent for a new one. */
  source?: SourceDetails;
  initial: SourceValues;
  /** Given for a new source, whose kind can still be chosen. */
  kinds?: SourceKindInfo[];
}

const LABELS = { name: 'Name', url: 'Address', intervalMinutes: 'Minutes between runs' };

export function SourceForm({ source, initial, kinds }: SourceFormProps): ReactNode {
  const navigate = useNavigate();
  const reread = useRereadSources();
  const startRun = useStartRun();
  const [openedUrl] = useState(source?.url);
  const form = useEditForm({
    name: `source ${source?.id}`,
    stored: source,
    labels: LABELS,
    together: { Address: ['url', 'uploadsOnly'] },
    fixed: ['kind', 'collection'],
    textOf: (name, { url, uploadsOnly }) =>
      name === 'Address' ? (uploadsOnly ? 'Fed by uploads' : url) : undefined,
    valuesOf: (stored) => (stored ? valuesOf(stored) : initial),
    documentOf: requestOf,
    create: api.addSource,
    update: ({ id }, changes) => api.changeSource(id, changes),
    onSaved: (saved) => {
      if (saved.url && saved.url !== openedUrl && !saved.paused) startRun({ source: saved });
      return reread();
    },
    onDone: ({ id }) => navigate(sourceAddress(id), { replace: true }),
  });
  const { values } = form;
  const { kind, uploadsOnly } = values;
  const url = fullAddress(values.url);
  const action = source ? 'Save' : 'Add';
  const sources = useSourceList().data;
  const warningOf = useMemo(() => addressWarnings(sources ?? []), [sources]);
  const warningFor = (address: string): string | null => warningOf({ id: source?.id, url: address });
  const preview = useAction({
    send: (asked: { kind: string; url: string; thenSave?: true }) => api.previewSource(asked),
    onSuccess: (found, asked) => {
      // A home page may lead to a feed that is there already, and the admin has not been warned of that yet.
      const needsWarning = !warningFor(url) && warningFor(found.url);
      if (asked.thenSave && asked.url === url && !needsWarning) form.mutate({ url: found.url });
    },
  });
  const warning =
    uploadsOnly || form.isPending || form.isSuccess ? null : warningFor(preview.data?.url ?? url);

  function change(changes: Partial<SourceValues>): void {
    if ('url' in changes || 'uploadsOnly' in changes) preview.reset();
    form.change(changes);
  }

  /** A new address is read before it is saved, to catch a slip and to turn a home page into its feed. */
  function submit(): void {
    if (uploadsOnly || url === openedUrl) form.mutate();
    else if (preview.data) form.mutate({ url: preview.data.url });
    else preview.mutate({ kind, url, thenSave: true });
  }

  return (
    <div className={classes.columns}>
      <Card title="Settings">
        <CardBody>
          <Form form={form} onSubmit={submit}>
            <Stack gap="sm">
              {kinds && <KindFields kinds={kinds} values={values} onChange={change} />}
              <SourceFields values={values} onChange={change} errorOf={form.errorOf} />
              <div role="status">
                <AddressWarning text={warning} />
              </div>
              <FormError form={form} />
              {preview.error && (
                <InlineError message="The address could not be read. The preview says why.">
                  <BusyButton
                    variant="default"
                    size="xs"
                    mt={6}
                    busy={form.isPending}
                    onClick={({ currentTarget }) => currentTarget.form?.reportValidity() && form.mutate()}
                  >
                    {action} anyway
                  </BusyButton>
                </InlineError>
              )}
              <Group gap="xs" mt={4}>
                <BusyButton type="submit" busy={form.isPending || preview.isPending}>
                  {action} source
                </BusyButton>
                <Button
                  variant="default"
                  disabled={uploadsOnly || !url}
                  onClick={() => preview.mutate({ kind, url })}
                >
                  Preview
                </Button>
                <Button
                  component={Link}
                  to={source ? sourceAddress(source.id) : SOURCES_ADDRESS}
                  variant="default"
                  ml="auto"
                >
                  Cancel
                </Button>
              </Group>
            </Stack>
          </Form>
        </CardBody>
      </Card>
      <PreviewCard attempt={preview} uploadsOnly={uploadsOnly} />
    </div>
  );
}
