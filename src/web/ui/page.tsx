import { Title } from '@mantine/core';
import { IconArrowLeft, IconFlask } from '@tabler/icons-react';
import type { UseQueryResult } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import type { Article } from '#shared/api/articles.ts';
import type { ArticleKind } from '#shared/articles/kinds.ts';
import { hasStatus } from '#web/lib/api/request.ts';
import { usePageTitle, usePortal } from '#web/lib/session.ts';
import { TextLink } from './buttons.tsx';
import { Card } from './card.tsx';
import classes from './page.module.css';
import { Failure, Loaded } from './states.tsx';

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
            <TextLink to={back.to} className={classes.back}>
              <IconArrowLeft size={14} aria-hidden />
              {back.label}
            </TextLink>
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

/** Shown instead of the view or the edit form while the article is loading, or if it can't be loaded. */
export function MissingArticle({ kind, query, loading }: MissingArticleProps): ReactNode {
  const isGone = hasStatus(query.error, 404);
  return (
    <Page title={kind.noun}>
      <Card>
        {isGone ? (
          <Failure message={kind.messages.notFound} />
        ) : (
          <Loaded query={query} loading={loading} failed={kind.messages.loadFailed}>
            {() => null}
          </Loaded>
        )}
      </Card>
    </Page>
  );
}
