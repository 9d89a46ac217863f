import type { UseQueryResult } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import type { Article } from '#shared/api/articles.ts';
import type { ArticleKind } from '#shared/articles/kinds.ts';
import { hasStatus } from '#web/lib/api/request.ts';
import { Card } from './card.tsx';
import { Page } from './page.tsx';
import { Failure, Loading } from './states.tsx';

interface MissingArticleProps {
  kind: ArticleKind;
  query: UseQueryResult<Article>;
  loading: string;
}

function Reason({ kind, query, loading }: MissingArticleProps): ReactNode {
  if (query.isPending) return <Loading message={loading} />;
  if (hasStatus(query.error, 404)) return <Failure message={kind.messages.notFound} />;
  return <Failure message={kind.messages.loadFailed} onRetry={() => query.refetch()} />;
}

/** Stands in for the view or the edit form while there is no article to show. */
export function MissingArticle(props: MissingArticleProps): ReactNode {
  return (
    <Page title={props.kind.noun}>
      <Card>
        <Reason {...props} />
      </Card>
    </Page>
  );
}
