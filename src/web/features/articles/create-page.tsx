import { Button } from '@mantine/core';
import { useMutation, useQueryClient } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { Navigate, useParams } from 'react-router';
import { listAddress } from '#shared/articles/addresses.ts';
import type { ArticleKind } from '#shared/articles/kinds.ts';
import { api } from '#web/lib/api.ts';
import { refreshArticles } from '#web/lib/article-cache.ts';
import { linkToList } from '#web/lib/list-title.ts';
import { Page } from '#web/ui/page.tsx';
import { InlineError } from '#web/ui/states.tsx';
import { ArticleForm } from './article-form.tsx';
import { documentOf, valuesOf } from './form-values.ts';
import { noticeIfUnlisted } from './notices.ts';

export function CreatePage({ kind }: { kind: ArticleKind }): ReactNode {
  const { subSection } = useParams();
  const queryClient = useQueryClient();
  const [values, setValues] = useState(() => valuesOf(kind, { subSection }));
  const create = useMutation({
    mutationFn: (draft: boolean) =>
      api.createArticle(kind.collection, { ...documentOf({ ...values, draft }), subSection }),
    onSuccess: async (article) => {
      await refreshArticles(queryClient);
      noticeIfUnlisted(kind, article);
    },
  });
  const busy = create.isPending || create.isSuccess;

  return (
    <Page title={`Create ${kind.noun}`} back={linkToList(kind, subSection)}>
      {create.isSuccess && <Navigate to={listAddress(kind, subSection)} />}
      <ArticleForm
        kind={kind}
        values={values}
        onChange={setValues}
        onSubmit={(button) => create.mutate(button !== 'publish')}
        error={
          create.error && (
            <InlineError message={`Failed to create ${kind.noun.toLowerCase()}.`}>
              {create.error.message} Your text is still here.
            </InlineError>
          )
        }
        buttons={
          <>
            {/* First, so that a stray Enter saves a draft and publishes nothing. */}
            <Button type="submit" value="draft" variant="default" disabled={busy}>
              Save (Draft)
            </Button>
            <Button type="submit" value="publish" disabled={busy}>
              Create (Publish)
            </Button>
          </>
        }
      />
    </Page>
  );
}
