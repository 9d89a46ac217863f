import type { QueryClient } from '@tanstack/react-query';
import type { Article } from '#shared/api/articles.ts';
import { viewAddress } from '#shared/articles/addresses.ts';
import type { ArticleKind } from '#shared/articles/kinds.ts';
import { hasStatus } from '#web/lib/api/request.ts';
import { api } from '#web/lib/api.ts';
import { refreshArticles } from '#web/lib/article-cache.ts';
import { showNotice } from '#web/ui/notice.tsx';

/** A little short of the minute after which the server purges a deleted article, if there is no trash. */
const UNDO_SECONDS = 55;

/** Saving leads to a list whose filters may hide what was saved, which would look like a loss. */
export function noticeIfUnlisted(kind: ArticleKind, { id, subSection, draft, tags }: Article): void {
  const to = viewAddress(kind, id, subSection);
  if (draft) {
    showNotice({ message: 'Draft saved.', action: { label: 'Open draft', to } });
  } else if (tags.length === 0) {
    showNotice({ message: 'Saved with no tags, so the list hides it.', action: { label: 'Open it', to } });
  }
}

export function offerUndo(
  queryClient: QueryClient,
  kind: ArticleKind,
  { id, subSection }: Article,
  trashDays: number,
): void {
  async function undo(): Promise<void> {
    try {
      await api.undeleteArticle(kind.collection, id);
      showNotice({
        message: `${kind.noun} restored.`,
        action: { label: 'Open it', to: viewAddress(kind, id, subSection) },
      });
      await refreshArticles(queryClient);
    } catch (error) {
      const purged = hasStatus(error, 404);
      showNotice({
        failed: true,
        message: purged ? 'Too late to undo: it is gone for good.' : 'Failed to undo the deletion.',
        action: purged ? undefined : { label: 'Try again', run: undo },
      });
    }
  }

  const period = trashDays === 1 ? '1 day' : `${trashDays} days`;
  showNotice({
    message: trashDays > 0 ? `${kind.noun} moved to the trash for ${period}.` : `${kind.noun} deleted.`,
    action: { label: 'Undo', run: undo },
    seconds: UNDO_SECONDS,
  });
}
