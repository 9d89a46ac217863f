import { Group, SimpleGrid, Stack, Text, TextInput } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import type { ModelSettings, NewModelSettings } from '#shared/api/model.ts';
import { askApi } from '#web/lib/api/ask.ts';
import { useReread } from '#web/lib/api.ts';
import { reasonOf } from '#web/lib/forms/refusals.ts';
import { useAction } from '#web/lib/forms/use-action.ts';
import { useEditForm } from '#web/lib/forms/use-edit-form.ts';
import { isSame } from '#web/lib/forms/use-form.ts';
import { TLP_OPTIONS } from '#web/ui/badges.tsx';
import { BusyButton } from '#web/ui/buttons.tsx';
import { Checkbox, Picker } from '#web/ui/choices.tsx';
import { Form, FormError } from '#web/ui/form.tsx';
import { showNotice } from '#web/ui/notice.tsx';
import { InlineError, LoadedCard } from '#web/ui/states.tsx';

const LABELS = {
  url: 'Endpoint address',
  model: 'Model name',
  key: 'API key',
  enabled: "Let a model write Ask's answers",
  ceiling: 'TLP ceiling',
};

const ADDRESS_AND_KEY = 'Endpoint address and API key';

function keyText(key: string | undefined): string {
  if (key === undefined) return 'With the stored key, if there is one for this host';
  return key ? 'With the key that you entered' : 'With no key';
}

function ModelForm({ saved }: { saved: ModelSettings }): ReactNode {
  const reread = useReread('model');
  const { hasKey } = saved;
  const form = useEditForm<NewModelSettings, ModelSettings, NewModelSettings>({
    name: 'model',
    stored: saved,
    labels: LABELS,
    together: { [ADDRESS_AND_KEY]: ['url', 'key'] },
    textOf: (name, { url, key }) => (name === ADDRESS_AND_KEY ? `${url}\n${keyText(key)}`.trim() : undefined),
    valuesOf: ({ enabled, url, model, ceiling } = saved): NewModelSettings => ({
      enabled,
      url,
      model,
      ceiling,
      key: undefined,
    }),
    documentOf: (values) => values,
    update: (stored, changes) => askApi.setModel({ ...stored, ...changes }),
    onSaved: async () => {
      await reread();
      showNotice({ message: 'Model saved.', seconds: 4 });
    },
  });
  const wanted = form.values;
  const test = useAction({ send: askApi.testModel });
  const isTested = isSame(test.variables, wanted);
  const problem = isTested && (test.error ? reasonOf(test.error, LABELS) : test.data?.problem);
  const { change } = form;

  return (
    <Form form={form}>
      <Stack gap="sm">
        <Checkbox
          label="Let a model write Ask's answers"
          description="Each question is sent to it, with the published items that were found up to the ceiling. Drafts never are. With this off, Ask quotes the portal and sends nothing."
          {...form.bind('enabled')}
        />
        <TextInput
          label="Endpoint address"
          description="Any OpenAI-compatible service, such as llama.cpp or Ollama. A local or private host, and any host while the server is offline, must be listed in the server's WATCHFLOOR_ALLOW_HOSTS."
          placeholder="http://127.0.0.1:11434/v1"
          {...form.field('url')}
        />
        <SimpleGrid cols={{ base: 1, sm: 3 }} style={{ alignItems: 'end' }}>
          <TextInput label="Model name" description="As the endpoint lists it." {...form.field('model')} />
          <TextInput
            type="password"
            autoComplete="new-password"
            label="API key (optional)"
            description={
              hasKey ? 'Enter it again if the host changes.' : 'Stored encrypted, and never shown again.'
            }
            placeholder={hasKey && wanted.key !== '' ? 'A key is stored' : ''}
            error={form.errorOf('key')}
            value={wanted.key ?? ''}
            onChange={({ target }) => change({ key: target.value || undefined })}
          />
          <Picker
            label="TLP ceiling"
            description="Unmarked articles and alerts are AMBER."
            data={TLP_OPTIONS}
            {...form.bind('ceiling')}
          />
        </SimpleGrid>
        {hasKey && (
          <Checkbox
            label="Remove the stored key"
            value={wanted.key === ''}
            onChange={(isOn) => change({ key: isOn ? '' : undefined })}
          />
        )}
        <FormError form={form} />
        {problem && <InlineError message={problem} />}
        <Group>
          <BusyButton type="submit" variant="default" busy={form.isPending}>
            Save model
          </BusyButton>
          <BusyButton variant="default" busy={test.isPending} onClick={() => test.mutate(wanted)}>
            Test
          </BusyButton>
          <Text aria-live="polite" fz={13} c="var(--wf-success)">
            {isTested &&
              test.data?.problem === null &&
              'The model answered. The test sent none of your data.'}
          </Text>
        </Group>
      </Stack>
    </Form>
  );
}

export function ModelCard(): ReactNode {
  const settings = useQuery({ queryKey: ['model', 'settings'], queryFn: askApi.modelSettings });
  return (
    <LoadedCard
      title="Model for Ask"
      query={settings}
      what="the model"
      failed="Failed to load the model's settings."
    >
      {(saved) => <ModelForm saved={saved} />}
    </LoadedCard>
  );
}
