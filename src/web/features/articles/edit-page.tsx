import { Stack } from '@mantine/core';
import { IconTrash } from '@tabler/icons-react';
import { useQueryClient } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Navigate, useParams } from 'react-router';
import type { Article, UnsavedText } from '#shared/api/articles.ts';
import { listAddress, viewAddress } from '#shared/articles/addresses.ts';
import type { ArticleKind } from '#shared/articles/kinds.ts';
import { hasStatus, unlessGone } from '#web/lib/api/request.ts';
import { api } from '#web/lib/api.ts';
import { refreshArticles } from '#web/lib/article-cache.ts';
import { formatTitle } from '#web/lib/format.ts';
import { useAction } from '#web/lib/forms/use-action.ts';
import { usePortal } from '#web/lib/use-portal.ts';
import { BusyButton } from '#web/ui/busy-button.tsx';
import { FormError } from '#web/ui/form.tsx';
import { MissingArticle } from '#web/ui/missing-article.tsx';
import { Page } from '#web/ui/page.tsx';
import { ArticleForm } from './article-form.tsx';
import { noticeIfUnlisted, offerUndo } from './notices.ts';
import { useEditOpening } from './opening.ts';
import { isInMenu } from './sections.tsx';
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
    base: article,
    recovered,
    onSaved: (saved) => kind.afterSave === 'list' && noticeIfUnlisted(kind, saved),
  });
  const remove = useAction({
    send: () => api.deleteArticle(kind.collection, id).catch(unlessGone),
    // What was typed stays kept, for an Undo or for a new article.
    onSuccess: async () => {
      await refreshArticles(queryClient);
      offerUndo(queryClient, kind, article, trashDays);
    },
  });
  const { uploads, data: saved } = writing;
  const saving = writing.isPending || writing.isSuccess;
  const deleting = remove.isPending || remove.isSuccess;
  const back = { label: 'Back to the article', to: viewAddress(kind, id, subSection) };

  return (
    <Page title={`Edit ${kind.noun}`} subject={formatTitle(article.title)} back={back}>
      <UnsavedOffers
        belongsHere={(text) => ![writing.id, recovered?.id].includes(text.id) && isEditOf(text, kind, id)}
      />
      <ArticleForm
        writing={writing}
        draftControl={kind.draftControl}
        choosesSection={!isInMenu(kind, subSection)}
        busy={saving || deleting}
        done={writing.isSuccess || remove.isSuccess}
        failure="Failed to save changes."
        otherError={<FormError form={remove} heading={kind.messages.deleteFailed} />}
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
      {saved && (
        <Navigate
          to={kind.afterSave === 'list' ? list : viewAddress(kind, saved.id, saved.subSection)}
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
        {hasStatus(base.error, 404) && <UnsavedOffers belongsHere={(text) => isEditOf(text, kind, docId)} />}
      </Stack>
    );
  }
  return <Editor key={`${docId} ${recovered?.id}`} kind={kind} article={base.data} recovered={recovered} />;
}
