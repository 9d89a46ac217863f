import { Group, NativeSelect, SimpleGrid, Stack, Text, TextInput } from '@mantine/core';
import { useMutation, useQuery, useQueryClient } from '@tanstack/react-query';
import { type ReactNode, type SubmitEvent, useState } from 'react';
import type { ModelSettings, NewModelSettings } from '#shared/api/model.ts';
import { TLP_LEVELS } from '#shared/tlp.ts';
import { askApi } from '#web/lib/api/ask.ts';
import { withLabels } from '#web/lib/with-labels.ts';
import { BusyButton } from '#web/ui/busy-button.tsx';
import { Card, CardBody } from '#web/ui/card.tsx';
import { Choice } from '#web/ui/choices.tsx';
import { showNotice } from '#web/ui/notice.tsx';
import { InlineError, Loaded } from '#web/ui/states.tsx';

const LABELS = { url: 'Endpoint address', model: 'Model name', key: 'API key' };

function ModelForm({ saved: { hasKey, ...saved } }: { saved: ModelSettings }): ReactNode {
  const queryClient = useQueryClient();
  const [changes, setChanges] = useState<Partial<NewModelSettings>>({});
  const wanted: NewModelSettings = { ...saved, ...changes };
  const test = useMutation({ mutationFn: () => askApi.testModel(wanted) });
  const save = useMutation({
    mutationFn: () => askApi.setModel(wanted),
    onSuccess: async () => {
      await queryClient.invalidateQueries({ queryKey: ['model'] });
      setChanges({});
      showNotice({ message: 'Model saved.', seconds: 4 });
    },
  });
  const problem = save.error?.message ?? test.error?.message ?? test.data?.problem;

  function change(more: Partial<NewModelSettings>): void {
    setChanges({ ...changes, ...more });
    test.reset();
    save.reset();
  }

  function submit(event: SubmitEvent): void {
    event.preventDefault();
    save.mutate();
  }

  return (
    <form onSubmit={submit}>
      <Stack gap="sm">
        <Choice
          type="checkbox"
          label="Let a model write Ask's answers"
          description="Each question is sent to it, with the published items that were found up to the ceiling. Drafts never are. With this off, Ask quotes the portal and sends nothing."
          checked={wanted.enabled}
          onChange={({ target }) => change({ enabled: target.checked })}
        />
        <TextInput
          label="Endpoint address"
          description="Any OpenAI-compatible service, such as llama.cpp or Ollama. A local or private host, and any host while the server is offline, must be listed in the server's WATCHFLOOR_ALLOW_HOSTS."
          placeholder="http://127.0.0.1:11434/v1"
          value={wanted.url}
          onChange={({ target }) => change({ url: target.value })}
        />
        <SimpleGrid cols={{ base: 1, sm: 3 }} style={{ alignItems: 'end' }}>
          <TextInput
            label="Model name"
            description="As the endpoint lists it."
            value={wanted.model}
            onChange={({ target }) => change({ model: target.value })}
          />
          <TextInput
            type="password"
            autoComplete="new-password"
            label="API key (optional)"
            description={
              hasKey ? 'Enter it again if the host changes.' : 'Stored encrypted, and never shown again.'
            }
            placeholder={hasKey && wanted.key !== '' ? 'A key is stored' : ''}
            value={wanted.key ?? ''}
            onChange={({ target }) => change({ key: target.value || undefined })}
          />
          <NativeSelect
            label="TLP ceiling"
            description="Unmarked articles and alerts are AMBER."
            data={TLP_LEVELS.map((level) => ({ value: level, label: `TLP:${level}` }))}
            value={wanted.ceiling}
            onChange={({ target }) => change({ ceiling: TLP_LEVELS[target.selectedIndex] })}
          />
        </SimpleGrid>
        {hasKey && (
          <Choice
            type="checkbox"
            label="Remove the stored key"
            checked={wanted.key === ''}
            onChange={({ target }) => change({ key: target.checked ? '' : undefined })}
          />
        )}
        {problem && <InlineError message={withLabels(problem, LABELS)} />}
        <Group>
          <BusyButton type="submit" variant="default" busy={save.isPending}>
            Save model
          </BusyButton>
          <BusyButton variant="default" busy={test.isPending} onClick={() => test.mutate()}>
            Test
          </BusyButton>
          <Text aria-live="polite" fz={13} c="var(--wf-success)">
            {test.data?.problem === null && 'The model answered. The test sent none of your data.'}
          </Text>
        </Group>
      </Stack>
    </form>
  );
}

export function ModelCard(): ReactNode {
  const settings = useQuery({ queryKey: ['model', 'settings'], queryFn: askApi.modelSettings });
  return (
    <Card title="Model for Ask">
      <Loaded query={settings} loading="Loading the model..." failed="Failed to load the model's settings.">
        {(saved) => (
          <CardBody>
            <ModelForm saved={saved} />
          </CardBody>
        )}
      </Loaded>
    </Card>
  );
}
