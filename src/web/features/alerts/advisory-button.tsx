import { useQueryClient } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useNavigate } from 'react-router';
import type { Alert } from '#shared/api/alerts.ts';
import { editAddress } from '#shared/articles/addresses.ts';
import { ARTICLE_KINDS } from '#shared/articles/kinds.ts';
import { api } from '#web/lib/api.ts';
import { refreshArticles } from '#web/lib/article-cache.ts';
import { useAction } from '#web/lib/forms/use-action.ts';
import { BusyButton } from '#web/ui/busy-button.tsx';
import { showNotice } from '#web/ui/notice.tsx';

/** The server answers with the same draft while that exists, so opening one is asking for it again. */
export function AdvisoryButton({ alert }: { alert: Alert }): ReactNode {
  const navigate = useNavigate();
  const queryClient = useQueryClient();
  const draft = useAction({
    send: () => api.draftAdvisory(alert.id),
    async onSuccess({ advisoryId }) {
      await refreshArticles(queryClient);
      if (advisoryId) await navigate(editAddress(ARTICLE_KINDS.advisoryArticles, advisoryId));
      await queryClient.invalidateQueries({ queryKey: ['alerts'] });
    },
    onError: (error) =>
      showNotice({ message: `The advisory could not be opened. ${error.message}`, failed: true }),
  });
  return (
    <BusyButton variant="default" size="xs" busy={draft.isPending} onClick={() => draft.mutate()}>
      {alert.advisoryId ? 'Open advisory' : 'Draft advisory'}
    </BusyButton>
  );
}
