import { Button } from '@mantine/core';
import { IconPencil } from '@tabler/icons-react';
import { useMutation, useQuery, useQueryClient } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Link, useParams } from 'react-router';
import { editAddress } from '#shared/articles/addresses.ts';
import type { ArticleKind } from '#shared/articles/kinds.ts';
import { hasStatus } from '#web/lib/api/request.ts';
import { api } from '#web/lib/api.ts';
import { refreshArticles } from '#web/lib/article-cache.ts';
import { formatTitle } from '#web/lib/format.ts';
import { linkToList } from '#web/lib/list-title.ts';
import { MissingArticle } from '#web/ui/missing-article.tsx';
import { Page } from '#web/ui/page.tsx';
import { InlineError } from '#web/ui/states.tsx';
import { ArticleBody } from './article-body.tsx';

export function ViewPage({ kind }: { kind: ArticleKind }): ReactNode {
  const { docId = '' } = useParams();
  const queryClient = useQueryClient();
  const query = useQuery({
    queryKey: ['articles', kind.collection, 'one', docId],
    queryFn: () => api.article(kind.collection, docId),
  });
  const setDraft = useMutation({
    mutationFn: (draft: boolean) => api.updateArticle(kind.collection, docId, { draft }),
    onSuccess: () => refreshArticles(queryClient),
  });

  const article = query.data;
  if (!article || hasStatus(query.error, 404)) {
    return <MissingArticle kind={kind} query={query} loading={kind.messages.viewLoading} />;
  }

  const actions = (
    <>
      {!kind.draftControl && (
        <Button variant="default" onClick={() => setDraft.mutate(!article.draft)}>
          {article.draft ? 'Publish' : 'Unpublish'}
        </Button>
      )}
      <Button
        component={Link}
        to={editAddress(kind, article.id, article.subSection)}
        leftSection={<IconPencil size={16} aria-hidden />}
      >
        Edit
      </Button>
    </>
  );

  return (
    <Page title={formatTitle(article.title)} back={linkToList(kind, article.subSection)} actions={actions}>
      {setDraft.error && (
        <InlineError message="Failed to save changes.">{setDraft.error.message}</InlineError>
      )}
      <ArticleBody kind={kind} article={article} />
    </Page>
  );
}
