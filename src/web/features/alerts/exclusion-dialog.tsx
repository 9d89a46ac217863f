import { Text } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import type { Alert } from '#shared/api/alerts.ts';
import type { AddedExclusion, Excluded } from '#shared/api/exclusions.ts';
import { excludedName, reachOf } from '#shared/exclusions.ts';
import { api, useReread } from '#web/lib/api.ts';
import { counted } from '#web/lib/format.ts';
import { useAction } from '#web/lib/forms/use-action.ts';
import { Choice, ChoiceGroup } from '#web/ui/choices.tsx';
import { FormDialog } from '#web/ui/form.tsx';
import { noticeFailure, showNotice } from '#web/ui/notice.tsx';
import { Loaded } from '#web/ui/states.tsx';

/** Says what "Never match this again" would cover, before it does. */
export function ExclusionDialog({ alert, onClose }: { alert: Alert; onClose: () => void }): ReactNode {
  const refresh = useReread('watchlist', 'alerts');
  const query = useQuery({
    queryKey: ['exclusion choices', alert.id],
    queryFn: () => api.exclusionChoices(alert.id),
    gcTime: 0,
  });
  const [chosen, setChosen] = useState(0);
  const choice = query.data?.items[chosen];

  function undo(added: AddedExclusion): void {
    api.removeExclusion(added.id).then(() => {
      showNotice({ message: `${alert.watchName} matches ${excludedName(added)} again.`, seconds: 6 });
      return refresh();
    }, noticeFailure('It was not undone.'));
  }

  const exclusion = useAction({
    send: ({ kind, text }: Excluded) => api.exclude(alert.id, { kind, text }),
    onSuccess(added) {
      showNotice({
        message: `${alert.watchName} no longer matches ${excludedName(added)}. ${counted(added.alerts, 'alert')} withdrawn.`,
        action: { label: 'Undo', run: () => undo(added) },
      });
      onClose();
      return refresh();
    },
  });
  const submission = { ...exclusion, mutate: () => choice && exclusion.mutate(choice) };

  return (
    <FormDialog
      title="Never match this again"
      onClose={onClose}
      action={choice && 'Never match'}
      mutation={submission}
      destroys={Boolean(choice?.warning)}
    >
      <Loaded query={query} what="what can be excluded">
        {({ items }) => (
          <ChoiceGroup role="radiogroup" legend={`${alert.watchName} will never match`} stacked>
            {items.map((item, index) => (
              <Choice
                key={excludedName(item)}
                type="radio"
                name="excluded"
                label={excludedName(item)}
                description={`${reachOf(item)} Withdraws ${counted(item.alerts, 'alert')}.`}
                checked={index === chosen}
                onChange={() => setChosen(index)}
              />
            ))}
          </ChoiceGroup>
        )}
      </Loaded>
      {choice?.warning && (
        <Text role="alert" fz={13} fw={550} c="var(--wf-error)">
          {choice.warning}
        </Text>
      )}
      <Text fz={13} c="dimmed">
        Notes are kept. You can undo this at any time, from the watch’s row in the Watchlist.
      </Text>
    </FormDialog>
  );
}
