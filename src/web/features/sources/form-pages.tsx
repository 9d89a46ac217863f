import { Button, Group, Stack } from '@mantine/core';
import { type ReactNode, useMemo, useState } from 'react';
import { useNavigate } from 'react-router';
import type { SourceDetails, SourceKindInfo } from '#shared/api/sources.ts';
import { addressWarnings } from '#shared/web-link.ts';
import { api } from '#web/lib/api.ts';
import { useAction } from '#web/lib/forms/use-action.ts';
import { useEditForm } from '#web/lib/forms/use-edit-form.ts';
import { BusyButton, LinkButton } from '#web/ui/buttons.tsx';
import { Card, CardBody } from '#web/ui/card.tsx';
import { Form, FormError } from '#web/ui/form.tsx';
import { Page } from '#web/ui/page.tsx';
import { InlineError, Loaded } from '#web/ui/states.tsx';
import { fullAddress, requestOf, type SourceValues, usualValues, valuesOf } from './form-values.ts';
import { PreviewCard } from './preview-card.tsx';
import { useKinds, useRereadSources, useSourceList, WithSource } from './queries.tsx';
import { useStartRun } from './runs.tsx';
import { KindFields, SourceFields } from './source-fields.tsx';
import { Note } from './source-state.tsx';
import classes from './sources.module.css';
import { BACK_TO_SOURCES, SOURCES_ADDRESS, sourceAddress } from './wording.ts';

interface SourceFormProps {
  /** Absent for a new one. */
  source?: SourceDetails;
  initial: SourceValues;
  /** Given for a new source, whose kind can still be chosen. */
  kinds?: SourceKindInfo[];
}

const LABELS = { name: 'Name', url: 'Address', intervalMinutes: 'Minutes between runs' };

function SourceForm({ source, initial, kinds }: SourceFormProps): ReactNode {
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

  /** A new address is fetched before it is saved, to catch typing mistakes and to find a home page's feed. */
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
              {kinds && <KindFields kinds={kinds} form={form} onChange={change} />}
              <SourceFields form={form} onChange={change} />
              <div role="status">
                <Note tone="warning">{warning}</Note>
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
                <LinkButton
                  to={source ? sourceAddress(source.id) : SOURCES_ADDRESS}
                  variant="default"
                  ml="auto"
                >
                  Cancel
                </LinkButton>
              </Group>
            </Stack>
          </Form>
        </CardBody>
      </Card>
      <PreviewCard attempt={preview} uploadsOnly={uploadsOnly} />
    </div>
  );
}

export function AddPage(): ReactNode {
  const kinds = useKinds();
  const newsFeed = kinds.data?.find(({ kind }) => kind === 'rss');
  return (
    <Page
      title="Add Source"
      subtitle="It is collected as soon as it is added, unless it is fed by uploads."
      back={BACK_TO_SOURCES}
    >
      <Loaded query={kinds} loading="Loading the form..." failed="Failed to load the kinds of source.">
        {(items) => newsFeed && <SourceForm initial={usualValues(newsFeed)} kinds={items} />}
      </Loaded>
    </Page>
  );
}

export function EditPage(): ReactNode {
  return (
    <WithSource outlivesDeletion>
      {(source) => (
        <Page
          title="Edit Source"
          subject={source.name}
          back={{ label: `Back to ${source.name}`, to: sourceAddress(source.id) }}
        >
          <SourceForm key={source.id} source={source} initial={valuesOf(source)} />
        </Page>
      )}
    </WithSource>
  );
}
