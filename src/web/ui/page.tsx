import { Anchor, Title } from '@mantine/core';
import { IconArrowLeft, IconFlask } from '@tabler/icons-react';
import type { UseQueryResult } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { Article } from '#shared/api/articles.ts';
import type { ArticleKind } from '#shared/articles/kinds.ts';
import { hasStatus } from '#web/lib/api/request.ts';
import { usePageTitle, usePortal } from '#web/lib/session.ts';
import { Card } from './card.tsx';
import classes from './page.module.css';
import { Failure, Loading } from './states.tsx';

interface PageProps {
  title: string;
  /** Tells pages with one heading apart in the browser's tabs and history. */
  subject?: string;
  subtitle?: ReactNode;
  back?: { label: string; to: string };
  actions?: ReactNode;
  children: ReactNode;
}

/** The frame of every signed-in screen: its heading, its document title and the demo's badge. */
export function Page({ title, subject, subtitle, back, actions, children }: PageProps): ReactNode {
  usePageTitle(subject ? `${title}: ${subject}` : title);
  const isDemo = usePortal().data?.demo;

  return (
    <div className={classes.page} data-page>
      <div className={classes.top}>
        <div className={classes.heading}>
          {back && (
            <Anchor component={Link} to={back.to} className={classes.back}>
              <IconArrowLeft size={14} aria-hidden />
              {back.label}
            </Anchor>
          )}
          <Title dir="auto">{title}</Title>
          {subtitle && <div className={classes.subtitle}>{subtitle}</div>}
        </div>
        <div className={classes.actions}>
          {isDemo && (
            <span className={classes.example}>
              <IconFlask size={14} aria-hidden />
              Example data: everything here is invented
            </span>
          )}
          {actions}
        </div>
      </div>
      {children}
    </div>
  );
}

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

/** Shown instead of the view or the edit form while the article is loading, or if it can't be loaded. */
export function MissingArticle(props: MissingArticleProps): ReactNode {
  return (
    <Page title={props.kind.noun}>
      <Card>
        <Reason {...props} />
      </Card>
    </Page>
  );
}
