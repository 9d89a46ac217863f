import { Button, Group, Stack, Text } from '@mantine/core';
import { IconPencil, IconTrash } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import type { Exclusion } from '#shared/api/exclusions.ts';
import type { AnyWatch, Watch } from '#shared/api/watches.ts';
import { excludedName, hasExclusions, reachOf } from '#shared/exclusions.ts';
import { watchName } from '#shared/watches/fields.ts';
import { WATCH_KINDS, type WatchCollection } from '#shared/watches/kinds.ts';
import { writtenUtc } from '#shared/written-dates.ts';
import { watchAlertsAddress } from '#web/lib/address.ts';
import { api } from '#web/lib/api.ts';
import { useAction } from '#web/lib/forms/use-action.ts';
import { BusyButton, IconButton, RowButton, TextButton } from '#web/ui/buttons.tsx';
import { Dialog } from '#web/ui/dialog.tsx';
import { ConfirmDialog, FormError, useQuestion } from '#web/ui/form.tsx';
import { useRereadWatches } from './queries.ts';
import { WATCH_SCREENS } from './watch-kinds.tsx';

/** Fetches the exclusions of a page of watches in one request. */
export function useExclusions(collection: WatchCollection, watches: { id: string }[] = []): Exclusion[] {
  const watchId = watches.map(({ id }) => id);
  const { data } = useQuery({
    queryKey: ['watchlist', collection, 'exclusions', watchId],
    queryFn: () => api.exclusions({ watchCollection: collection, watchId }),
    enabled: watchId.length > 0 && hasExclusions(collection),
  });
  return data?.items ?? [];
}

interface ExclusionsProps {
  collection: WatchCollection;
  name: string;
  exclusions: Exclusion[];
}

/** What a watch never matches, with a way to undo each. */
function Exclusions({ collection, name, exclusions }: ExclusionsProps): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const removal = useAction({ send: api.removeExclusion, onSuccess: useRereadWatches(collection) });

  return (
    <>
      {exclusions.length > 0 && (
        <TextButton display="block" fz={12} lh="1.5rem" fw={400} onClick={() => setOpen(true)}>
          Never matches ({exclusions.length})
        </TextButton>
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

interface WatchActionsProps<Name extends WatchCollection> {
  collection: Name;
  watch: Watch<Name>;
  exclusions: Exclusion[];
  onEdit: () => void;
  /** Called once the row has gone, and the focus with it. */
  onDeleted: () => void;
}

export function WatchActions<Name extends WatchCollection>({
  collection,
  watch,
  exclusions,
  onEdit,
  onDeleted,
}: WatchActionsProps<Name>): ReactNode {
  const { noun } = WATCH_KINDS[collection];
  const { page } = WATCH_SCREENS[collection];
  const name = watchName({ collection, watch } as AnyWatch);
  const [ask, question] = useQuestion();
  const reread = useRereadWatches(collection);
  const deletion = useAction({
    send: () => api.deleteWatch(collection, watch.id),
    onSuccess: () => reread().then(onDeleted),
  });

  return (
    <>
      <Group gap={6} wrap="nowrap" dir="ltr">
        {page && <RowButton to={page.address(watch.id)}>{page.label}</RowButton>}
        <RowButton to={watchAlertsAddress(watch.id)}>Alerts</RowButton>
        <IconButton icon={IconPencil} size={26} title="Edit" label={`Edit ${name}`} onClick={onEdit} />
        <IconButton icon={IconTrash} size={26} title="Delete" label={`Delete ${name}`} onClick={ask} />
        <ConfirmDialog {...question} title={`Delete this ${noun}?`} action="Delete" mutation={deletion}>
          <bdi>{name}</bdi> will no longer be watched, and its alerts are deleted with it. This cannot be
          undone.
        </ConfirmDialog>
      </Group>
      <Exclusions collection={collection} name={name} exclusions={exclusions} />
    </>
  );
}
