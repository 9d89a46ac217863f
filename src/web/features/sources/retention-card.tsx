import { Group, SimpleGrid, Stack, Text, TextInput } from '@mantine/core';
import { useMutation, useQuery, useQueryClient } from '@tanstack/react-query';
import { type ReactNode, type SubmitEvent, useState } from 'react';
import type { Retention } from '#shared/api/sources.ts';
import { FEED_COLLECTIONS } from '#shared/feeds/collections.ts';
import { api } from '#web/lib/api.ts';
import { BusyButton } from '#web/ui/busy-button.tsx';
import { Card, CardBody } from '#web/ui/card.tsx';
import { showNotice } from '#web/ui/notice.tsx';
import { InlineError, Loaded } from '#web/ui/states.tsx';
import { COLLECTION_LABELS } from './wording.ts';

const queryKey = ['retention'];

function RetentionForm({ saved }: { saved: Retention }): ReactNode {
  const queryClient = useQueryClient();
  const [changes, setChanges] = useState<Partial<Retention>>({});
  const retention = { ...saved, ...changes };
  const save = useMutation({
    mutationFn: api.setRetention,
    onSuccess: (stored) => {
      queryClient.setQueryData(queryKey, stored);
      setChanges({});
      showNotice({ message: 'Retention saved.', seconds: 4 });
    },
  });

  function submit(event: SubmitEvent): void {
    event.preventDefault();
    save.mutate(retention);
  }

  return (
    <form onSubmit={submit}>
      <Stack gap="sm">
        <Text fz={13} c="dimmed">
          How many days an item stays after its source last listed it. Leave a box empty to keep items for
          good. A failing or paused source expires nothing, and imported, pushed and staff-reported items
          never expire.
        </Text>
        <SimpleGrid cols={{ base: 2, sm: 3, lg: 5 }}>
          {FEED_COLLECTIONS.map((collection) => (
            <TextInput
              key={collection}
              type="number"
              min={1}
              max={36_500}
              label={COLLECTION_LABELS[collection]}
              placeholder="For good"
              rightSection={
                retention[collection] !== null && (
                  <Text size="xs" c="dimmed">
                    days
                  </Text>
                )
              }
              rightSectionWidth={44}
              value={retention[collection] ?? ''}
              onChange={({ target }) =>
                setChanges({ ...changes, [collection]: target.value ? Number(target.value) : null })
              }
            />
          ))}
        </SimpleGrid>
        {save.error && <InlineError message={save.error.message} />}
        <Group>
          <BusyButton type="submit" variant="default" busy={save.isPending}>
            Save retention
          </BusyButton>
        </Group>
      </Stack>
    </form>
  );
}

export function RetentionCard(): ReactNode {
  const retention = useQuery({ queryKey, queryFn: api.retention });
  return (
    <Card title="Retention">
      <Loaded query={retention} loading="Loading retention..." failed="Failed to load retention.">
        {(saved) => (
          <CardBody>
            <RetentionForm saved={saved} />
          </CardBody>
        )}
      </Loaded>
    </Card>
  );
}
