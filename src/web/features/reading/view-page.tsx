import { Button } from '@mantine/core';
import { IconHistory, IconPencil } from '@tabler/icons-react';
import { useQueryClient } from '@tanstack/react-query';
import type { ComponentType, ReactNode } from 'react';
import { Link } from 'react-router';
import type { Article } from '#shared/api/articles.ts';
import { editAddress } from '#shared/articles/addresses.ts';
import type { ArticleCollection, ArticleKind } from '#shared/articles/kinds.ts';
import { DEFAULT_TLP } from '#shared/tlp.ts';
import { hasStatus } from '#web/lib/api/request.ts';
import { api } from '#web/lib/api.ts';
import { refreshArticles } from '#web/lib/article-cache.ts';
import { formatTitle } from '#web/lib/format.ts';
import { useAction } from '#web/lib/forms/use-action.ts';
import { linkToList } from '#web/lib/list-title.ts';
import { BusyButton } from '#web/ui/busy-button.tsx';
import { MissingArticle } from '#web/ui/missing-article.tsx';
import { Page } from '#web/ui/page.tsx';
import { PrintFrame } from '#web/ui/print-frame.tsx';
import { InlineError } from '#web/ui/states.tsx';
import { ArticleBody } from './article-body.tsx';
import { ExportMenu } from './export-menu.tsx';
import classes from './report.module.css';
import { TitleBlock } from './title-block.tsx';
import { useArticle } from './use-article.ts';

interface ViewPageProps {
  kind: ArticleKind;
  /** Shown beside the article, and printed after it. */
  Beside: ComponentType<{ collection: ArticleCollection; id: string; version: number }>;
}

function Report({ kind, article, Beside }: ViewPageProps & { article: Article }): ReactNode {
  const queryClient = useQueryClient();
  const setDraft = useAction({
    send: (draft: boolean) => api.updateArticle(kind.collection, article.id, { draft }),
    onSuccess: () => refreshArticles(queryClient),
  });

  const actions = (
    <>
      <Button
        variant="default"
        component={Link}
        to="history"
        leftSection={<IconHistory size={16} aria-hidden />}
      >
        History
      </Button>
      <ExportMenu collection={kind.collection} id={article.id} version={article.version} />
      {!kind.draftControl && (
        <BusyButton
          variant="default"
          busy={setDraft.isPending}
          onClick={() => setDraft.mutate(!article.draft)}
        >
          {article.draft ? 'Publish' : 'Unpublish'}
        </BusyButton>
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
      <PrintFrame label={article.draft ? `${kind.noun} · Draft` : kind.noun} tlp={article.tlp ?? DEFAULT_TLP}>
        <div className={classes.columns}>
          <article className={classes.report}>
            <TitleBlock kind={kind} article={article} />
            <ArticleBody kind={kind} article={article} />
          </article>
          <div className={classes.beside}>
            <Beside collection={kind.collection} id={article.id} version={article.version} />
          </div>
        </div>
      </PrintFrame>
    </Page>
  );
}

export function ViewPage({ kind, Beside }: ViewPageProps): ReactNode {
  const query = useArticle(kind);
  if (!query.data || hasStatus(query.error, 404)) {
    return <MissingArticle kind={kind} query={query} loading={kind.messages.viewLoading} />;
  }
  return <Report kind={kind} article={query.data} Beside={Beside} />;
}
