import { Button } from '@mantine/core';
import { IconTrash } from '@tabler/icons-react';
import { useMutation, useQuery, useQueryClient } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { Navigate, useParams } from 'react-router';
import type { Article } from '#shared/api/articles.ts';
import { listAddress, viewAddress } from '#shared/articles/addresses.ts';
import type { ArticleKind } from '#shared/articles/kinds.ts';
import { api } from '#web/lib/api.ts';
import { refreshArticles } from '#web/lib/article-cache.ts';
import { linkToList } from '#web/lib/list-title.ts';
import { MissingArticle } from '#web/ui/missing-article.tsx';
import { Page } from '#web/ui/page.tsx';
import { InlineError } from '#web/ui/states.tsx';
import { ArticleForm } from './article-form.tsx';
import { changesBetween, valuesOf } from './form-values.ts';
import { noticeIfUnlisted, offerUndo } from './notices.ts';
import { SaveError } from './save-error.tsx';

// Addresses come from the stored subsection: the one in a search result's link is only a stand-in.
function Editor({ kind, article }: { kind: ArticleKind; article: Article }): ReactNode {
  const { id, subSection, version } = article;
  const queryClient = useQueryClient();
  const stored = valuesOf(kind, article);
  const [values, setValues] = useState(stored);
  const list = listAddress(kind, subSection);
  const view = viewAddress(kind, id, subSection);

  const save = useMutation({
    mutationFn: (guard: { version?: number }) =>
      api.updateArticle(kind.collection, id, { ...changesBetween(stored, values), ...guard }),
    onSuccess: async (saved) => {
      await refreshArticles(queryClient);
      if (kind.afterSave === 'list') noticeIfUnlisted(kind, saved);
    },
  });
  const remove = useMutation({
    mutationFn: () => api.deleteArticle(kind.collection, id),
    onSuccess: async () => {
      await refreshArticles(queryClient);
      offerUndo(queryClient, kind, article);
    },
  });
  const busy = [save, remove].some(({ isPending, isSuccess }) => isPending || isSuccess);

  return (
    <Page title={`Edit ${kind.noun}`} back={linkToList(kind, subSection)}>
      {save.isSuccess && <Navigate to={kind.afterSave === 'list' ? list : view} />}
      {remove.isSuccess && <Navigate to={list} replace />}
      <ArticleForm
        kind={kind}
        values={values}
        onChange={setValues}
        draftControl={kind.draftControl}
        onSubmit={() => save.mutate({ version })}
        error={
          <>
            {save.error && (
              <SaveError error={save.error} savedAddress={view} onOverwrite={() => save.mutate({})} />
            )}
            {remove.error && (
              <InlineError message={kind.messages.deleteFailed}>{remove.error.message}</InlineError>
            )}
          </>
        }
        buttons={
          <>
            <Button type="submit" disabled={busy}>
              Save Changes
            </Button>
            <Button
              variant="default"
              c="var(--wf-error)"
              ml="lg"
              leftSection={<IconTrash size={16} aria-hidden />}
              disabled={busy}
              onClick={() => remove.mutate()}
            >
              Delete
            </Button>
          </>
        }
      />
    </Page>
  );
}

export function EditPage({ kind }: { kind: ArticleKind }): ReactNode {
  const { docId = '' } = useParams();
  // Read anew for each visit, then held still: it is the version that the changes are measured against.
  const query = useQuery({
    queryKey: ['article-in-edit', kind.collection, docId],
    queryFn: () => api.article(kind.collection, docId),
    staleTime: Number.POSITIVE_INFINITY,
    gcTime: 0,
  });

  if (!query.data) return <MissingArticle kind={kind} query={query} loading={kind.messages.editLoading} />;
  return <Editor kind={kind} article={query.data} />;
}
