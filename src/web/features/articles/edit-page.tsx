import { Stack } from '@mantine/core';
import { IconTrash } from '@tabler/icons-react';
import { useMutation, useQueryClient } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Navigate, useParams } from 'react-router';
import type { Article, UnsavedText } from '#shared/api/articles.ts';
import { listAddress, viewAddress } from '#shared/articles/addresses.ts';
import type { ArticleKind } from '#shared/articles/kinds.ts';
import { hasStatus } from '#web/lib/api/request.ts';
import { api } from '#web/lib/api.ts';
import { refreshArticles } from '#web/lib/article-cache.ts';
import { formatTitle } from '#web/lib/format.ts';
import { discardUnsavedText } from '#web/lib/unsaved-texts.ts';
import { usePortal } from '#web/lib/use-portal.ts';
import { BusyButton } from '#web/ui/busy-button.tsx';
import { MissingArticle } from '#web/ui/missing-article.tsx';
import { Page } from '#web/ui/page.tsx';
import { InlineError } from '#web/ui/states.tsx';
import { ArticleForm } from './article-form.tsx';
import { noticeIfUnlisted, offerUndo } from './notices.ts';
import { useEditOpening } from './opening.ts';
import { SaveError } from './save-error.tsx';
import { UnsavedOffers } from './unsaved-offers.tsx';
import { useWriting } from './use-writing.ts';

interface EditorProps {
  kind: ArticleKind;
  article: Article;
  recovered: UnsavedText | undefined;
}

function isEditOf(text: UnsavedText, kind: ArticleKind, articleId: string): boolean {
  return text.collection === kind.collection && text.articleId === articleId;
}

// Addresses come from the stored subsection: the one in a search result's link is only a stand-in.
function Editor({ kind, article, recovered }: EditorProps): ReactNode {
  const { id, subSection } = article;
  const queryClient = useQueryClient();
  const trashDays = usePortal().data?.trashDays ?? 0;
  const list = listAddress(kind, subSection);
  const writing = useWriting({
    kind,
    subSection,
    base: article,
    recovered,
    onSaved: (saved) => kind.afterSave === 'list' && noticeIfUnlisted(kind, saved),
  });
  const { save, values, uploads } = writing;
  const remove = useMutation({
    mutationFn: () => api.deleteArticle(kind.collection, id),
    onSuccess: async () => {
      await Promise.all([discardUnsavedText(writing.id), refreshArticles(queryClient)]);
      offerUndo(queryClient, kind, article, trashDays);
    },
  });
  const done = save.isSuccess || remove.isSuccess;
  const saving = save.isPending || save.isSuccess;
  const deleting = remove.isPending || remove.isSuccess;
  const back = { label: 'Back to the article', to: viewAddress(kind, id, subSection) };

  return (
    <Page title={`Edit ${kind.noun}`} subject={formatTitle(article.title)} back={back}>
      <UnsavedOffers belongsHere={(text) => text.id !== writing.id && isEditOf(text, kind, id)} />
      <ArticleForm
        writing={writing}
        draftControl={kind.draftControl}
        busy={saving || deleting}
        done={done}
        onSubmit={() => save.mutate({ values })}
        error={
          <>
            <SaveError writing={writing} message="Failed to save changes." />
            {remove.error && (
              <InlineError message={kind.messages.deleteFailed}>{remove.error.message}</InlineError>
            )}
          </>
        }
        buttons={
          <>
            <BusyButton type="submit" busy={saving} disabled={deleting || uploads.running.length > 0}>
              Save Changes
            </BusyButton>
            <BusyButton
              variant="default"
              c="var(--wf-error)"
              ml="lg"
              leftSection={<IconTrash size={16} aria-hidden />}
              busy={deleting}
              disabled={saving}
              onClick={() => remove.mutate()}
            >
              Delete
            </BusyButton>
          </>
        }
      />
      {/* After the form, whose effect lifts the warning about leaving. */}
      {save.data && (
        <Navigate
          to={kind.afterSave === 'list' ? list : viewAddress(kind, save.data.id, subSection)}
          replace
        />
      )}
      {remove.isSuccess && <Navigate to={list} replace />}
    </Page>
  );
}

export function EditPage({ kind }: { kind: ArticleKind }): ReactNode {
  const { docId = '' } = useParams();
  const { base, recovered } = useEditOpening(kind, docId);

  if (!base.data) {
    return (
      <Stack>
        <MissingArticle kind={kind} query={base} loading={kind.messages.editLoading} />
        {hasStatus(base.error, 404) && (
          <UnsavedOffers asNew belongsHere={(text) => isEditOf(text, kind, docId)} />
        )}
      </Stack>
    );
  }
  return <Editor key={`${docId} ${recovered?.id}`} kind={kind} article={base.data} recovered={recovered} />;
}
