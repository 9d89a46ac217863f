import { keepPreviousData, useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import type { Article, Revision } from '#shared/api/articles.ts';
import { viewAddress } from '#shared/articles/addresses.ts';
import type { ArticleKind } from '#shared/articles/kinds.ts';
import { writtenUtc } from '#shared/written-dates.ts';
import { hasStatus } from '#web/lib/api/request.ts';
import { api } from '#web/lib/api.ts';
import { partsOf } from '#web/lib/article-parts.ts';
import { formatTitle } from '#web/lib/format.ts';
import { useAddressState } from '#web/lib/use-address-state.ts';
import { usePaging } from '#web/lib/use-paging.ts';
import { Badge } from '#web/ui/badge.tsx';
import { Card } from '#web/ui/card.tsx';
import { MissingArticle } from '#web/ui/missing-article.tsx';
import { Page } from '#web/ui/page.tsx';
import { Pager } from '#web/ui/pager.tsx';
import { Loaded } from '#web/ui/states.tsx';
import classes from './history.module.css';
import { RevisionCard } from './revision-card.tsx';
import { useArticle } from './use-article.ts';

const REVISIONS_PER_PAGE = 10;

function summaryOf(kind: ArticleKind, { version, changed }: Revision): string {
  if (version === 1) return 'Created';
  const parts = partsOf(kind).filter(({ path }) => changed.includes(path));
  return parts.map(({ label }) => label).join(', ');
}

function Revisions({ kind, article }: { kind: ArticleKind; article: Article }): ReactNode {
  const paging = usePaging(REVISIONS_PER_PAGE);
  const [parameters, change] = useAddressState();
  const chosenVersion = Number(parameters.get('version'));
  // One more than is listed, to compare the last one with.
  const range = { ...paging.range, limit: REVISIONS_PER_PAGE + 1 };
  const query = useQuery({
    queryKey: ['articles', kind.collection, 'revisions', article.id, range],
    queryFn: () => api.revisions(kind.collection, article.id, range),
    placeholderData: keepPreviousData,
  });

  const fetched = query.data?.items ?? [];
  const listed = fetched.slice(0, REVISIONS_PER_PAGE);
  const chosen = listed.find(({ version }) => version === chosenVersion) ?? listed[0];

  return (
    <div className={classes.columns}>
      <Card title="Versions">
        <Loaded query={query} loading="Loading history..." failed="Failed to load history.">
          {() => (
            <ul className={classes.revisions}>
              {listed.map((revision) => (
                <li key={revision.version}>
                  <button
                    type="button"
                    aria-current={revision === chosen}
                    onClick={() => change({ version: String(revision.version) })}
                  >
                    <strong>
                      Version {revision.version}{' '}
                      {revision.version === article.version && <Badge>Current</Badge>}
                    </strong>
                    <span>{revision.author}</span>
                    <span>{writtenUtc(revision.savedAt)}</span>
                    <span>{summaryOf(kind, revision)}</span>
                  </button>
                </li>
              ))}
            </ul>
          )}
        </Loaded>
        <Pager paging={paging} total={query.data?.total ?? article.version} />
      </Card>
      {chosen && (
        <RevisionCard
          key={chosen.version}
          kind={kind}
          current={article}
          chosen={chosen.document}
          previous={fetched[fetched.indexOf(chosen) + 1]?.document}
        />
      )}
    </div>
  );
}

export function HistoryPage({ kind }: { kind: ArticleKind }): ReactNode {
  const query = useArticle(kind);
  const article = query.data;
  if (!article || hasStatus(query.error, 404)) {
    return <MissingArticle kind={kind} query={query} loading={kind.messages.viewLoading} />;
  }
  const back = { label: 'Back to the article', to: viewAddress(kind, article.id, article.subSection) };
  return (
    <Page
      title="History"
      subject={formatTitle(article.title)}
      subtitle={<bdi>{formatTitle(article.title)}</bdi>}
      back={back}
    >
      <Revisions kind={kind} article={article} />
    </Page>
  );
}
