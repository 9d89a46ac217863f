import { Text } from '@mantine/core';
import { useQueryClient } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useNavigate } from 'react-router';
import type { Article } from '#shared/api/articles.ts';
import { viewAddress } from '#shared/articles/addresses.ts';
import type { ArticleKind } from '#shared/articles/kinds.ts';
import { api } from '#web/lib/api.ts';
import { refreshArticles } from '#web/lib/article-cache.ts';
import { useAction } from '#web/lib/forms/use-action.ts';
import { useAddressState } from '#web/lib/use-address-state.ts';
import { BusyButton } from '#web/ui/busy-button.tsx';
import { Card, CardBody } from '#web/ui/card.tsx';
import { showNotice } from '#web/ui/notice.tsx';
import { RadioGroup } from '#web/ui/radio-group.tsx';
import { InlineError } from '#web/ui/states.tsx';
import { Comparison } from './comparison.tsx';

const COMPARISONS = [
  { value: '', label: 'What this version changed' },
  { value: 'current', label: 'What has changed since' },
];

interface RevisionCardProps {
  kind: ArticleKind;
  current: Article;
  chosen: Article;
  previous: Article | undefined;
}

export function RevisionCard({ kind, current, chosen, previous }: RevisionCardProps): ReactNode {
  const queryClient = useQueryClient();
  const navigate = useNavigate();
  const [parameters, change] = useAddressState();
  const against = parameters.get('against') === 'current' ? 'current' : '';
  const restore = useAction({
    send: () => api.restoreRevision(kind.collection, current.id, chosen.version),
    onSuccess: async ({ id, subSection }) => {
      await refreshArticles(queryClient);
      showNotice({
        message: `Version ${chosen.version} restored. The text that it replaced is in the history.`,
      });
      await navigate(viewAddress(kind, id, subSection));
    },
  });

  const isEarlier = chosen.version < current.version;
  const restoreButton = isEarlier && (
    <BusyButton size="xs" busy={restore.isPending} onClick={() => restore.mutate()}>
      Restore
    </BusyButton>
  );

  return (
    <Card title={`Version ${chosen.version}`} actions={restoreButton}>
      {isEarlier && (
        <CardBody>
          <RadioGroup
            legend="Show"
            options={COMPARISONS}
            value={against}
            onChange={(value) => change({ against: value })}
          />
          <Text size="xs" c="dimmed" mt="xs">
            Restore saves this text as a new version. The status and the TLP marking stay as they are now.
          </Text>
          {restore.error && (
            <InlineError message="Failed to restore this version.">{restore.error.message}</InlineError>
          )}
        </CardBody>
      )}
      {isEarlier && against === 'current' ? (
        <Comparison kind={kind} before={chosen} after={current} />
      ) : (
        <Comparison kind={kind} before={previous} after={chosen} />
      )}
    </Card>
  );
}
