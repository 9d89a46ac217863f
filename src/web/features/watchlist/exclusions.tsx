import { Anchor, Button, Group, Stack, Text } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import type { Exclusion } from '#shared/api/exclusions.ts';
import { excludedName, hasExclusions, reachOf } from '#shared/exclusions.ts';
import type { WatchCollection } from '#shared/watches/kinds.ts';
import { writtenUtc } from '#shared/written-dates.ts';
import { api } from '#web/lib/api.ts';
import { useAction } from '#web/lib/forms/use-action.ts';
import { BusyButton } from '#web/ui/busy-button.tsx';
import { Dialog } from '#web/ui/dialog.tsx';
import { FormError } from '#web/ui/form.tsx';
import { useRereadWatches } from './queries.ts';

/** Those of a page of watches, in one request. */
export function useExclusions(collection: WatchCollection, watches: { id: string }[] = []): Exclusion[] {
  const watchId = watches.map(({ id }) => id);
  const { data } = useQuery({
    queryKey: ['watchlist', collection, 'exclusions', watchId],
    queryFn: () => api.exclusions({ watchCollection: collection, watchId }),
    enabled: watchId.length > 0 && hasExclusions(collection),
  });
  return data?.items ?? [];
}

interface Props {
  collection: WatchCollection;
  name: string;
  exclusions: Exclusion[];
}

/** What a watch never matches, with a way to undo each. */
export function Exclusions({ collection, name, exclusions }: Props): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const removal = useAction({ send: api.removeExclusion, onSuccess: useRereadWatches(collection) });

  return (
    <>
      {exclusions.length > 0 && (
        <Anchor
          component="button"
          type="button"
          display="block"
          fz={12}
          lh="1.5rem"
          fw={400}
          onClick={() => setOpen(true)}
        >
          Never matches ({exclusions.length})
        </Anchor>
      )}
      {isOpen && (
        <Dialog title={`${name} never matches`} size="medium" onClose={() => setOpen(false)}>
          <Stack gap="sm">
            {exclusions.length === 0 && <Text role="status">Nothing is excluded any more.</Text>}
            {exclusions.map((exclusion) => (
              <Group key={exclusion.id} justify="space-between" wrap="nowrap" align="start">
                <div style={{ overflowWrap: 'anywhere' }}>
                  <bdi>{excludedName(exclusion)}</bdi>
                  <Text fz={12} c="dimmed">
                    {reachOf(exclusion)} Set by {exclusion.by}, {writtenUtc(exclusion.at)}.
                  </Text>
                </div>
                <BusyButton
                  variant="default"
                  size="xs"
                  flex="none"
                  aria-label={`Match again: ${excludedName(exclusion)}`}
                  busy={removal.isPending && removal.variables === exclusion.id}
                  onClick={() => removal.mutate(exclusion.id)}
                >
                  Match again
                </BusyButton>
              </Group>
            ))}
            <FormError form={removal} />
            <Button variant="default" ml="auto" data-autofocus onClick={() => setOpen(false)}>
              Close
            </Button>
          </Stack>
        </Dialog>
      )}
    </>
  );
}
