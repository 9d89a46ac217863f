import { ActionIcon, Group } from '@mantine/core';
import { IconPencil, IconTrash } from '@tabler/icons-react';
import { type ReactNode, useState } from 'react';
import type { Exclusion } from '#shared/api/exclusions.ts';
import type { AnyWatch, Watch } from '#shared/api/watches.ts';
import { watchName } from '#shared/watches/fields.ts';
import type { WatchCollection } from '#shared/watches/kinds.ts';
import { api } from '#web/lib/api.ts';
import { useAction } from '#web/lib/forms/use-action.ts';
import { watchAlertsAddress } from '#web/lib/watch-alerts-address.ts';
import { ConfirmDialog } from '#web/ui/confirm-dialog.tsx';
import { RowButton } from '#web/ui/row-button.tsx';
import { Exclusions } from './exclusions.tsx';
import { useRereadWatches } from './queries.ts';
import { WATCH_KINDS } from './watch-kinds.tsx';

interface Props<Name extends WatchCollection> {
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
}: Props<Name>): ReactNode {
  const { noun, page } = WATCH_KINDS[collection];
  const name = watchName({ collection, watch } as AnyWatch);
  const [isAsking, setAsking] = useState(false);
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
        <ActionIcon variant="default" size={26} title="Edit" aria-label={`Edit ${name}`} onClick={onEdit}>
          <IconPencil size={14} aria-hidden />
        </ActionIcon>
        <ActionIcon
          variant="default"
          size={26}
          title="Delete"
          aria-label={`Delete ${name}`}
          onClick={() => setAsking(true)}
        >
          <IconTrash size={14} aria-hidden />
        </ActionIcon>
        <ConfirmDialog
          opened={isAsking}
          title={`Delete this ${noun}?`}
          action="Delete"
          mutation={deletion}
          onClose={() => setAsking(false)}
        >
          <bdi>{name}</bdi> will no longer be watched, and its alerts are deleted with it. This cannot be
          undone.
        </ConfirmDialog>
      </Group>
      <Exclusions collection={collection} name={name} exclusions={exclusions} />
    </>
  );
}
