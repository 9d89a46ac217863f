import { Button, Menu, Text } from '@mantine/core';
import { IconChevronDown, IconDownload, IconHistory, IconPencil, IconPrinter } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import { type ComponentType, type ReactNode, useState } from 'react';
import type { Article } from '#shared/api/articles.ts';
import { editAddress } from '#shared/articles/addresses.ts';
import type { ArticleCollection, ArticleKind } from '#shared/articles/kinds.ts';
import { isRestricted } from '#shared/articles/restriction.ts';
import { leftOutNotes } from '#shared/indicators/reading.ts';
import { DEFAULT_TLP } from '#shared/tlp.ts';
import type { ExportFormat } from '#web/lib/api/articles.ts';
import { hasStatus } from '#web/lib/api/request.ts';
import { api } from '#web/lib/api.ts';
import {
  type ArticleVersion,
  linkToList,
  useArticle,
  useMentions,
  useRefreshArticles,
} from '#web/lib/articles.ts';
import { formatTitle } from '#web/lib/format.ts';
import { useAction } from '#web/lib/forms/use-action.ts';
import { useMayWrite, useReviewRequired } from '#web/lib/session.ts';
import { AddToBrief } from '#web/ui/add-to-brief.tsx';
import { BusyButton, LinkButton } from '#web/ui/buttons.tsx';
import { MissingArticle, Page } from '#web/ui/page.tsx';
import { PrintFrame } from '#web/ui/print-frame.tsx';
import { InlineError } from '#web/ui/states.tsx';
import { CommentsCard } from './comments.tsx';
import { OpeningsCard, usePrintLog } from './need-to-know.tsx';
import classes from './report.module.css';
import { ArticleBody, TitleBlock } from './report.tsx';
import { ReviewCard, useReviewStep } from './review.tsx';

const FORMATS: { format: ExportFormat; label: string }[] = [
  { format: 'md', label: 'Markdown' },
  { format: 'csv', label: 'Indicators (CSV)' },
  { format: 'stix', label: 'STIX 2.1 bundle' },
];

function ExportMenu(article: ArticleVersion): ReactNode {
  const { collection, id } = article;
  const leftOut = leftOutNotes(useMentions(article).data?.items ?? []);
  return (
    <Menu position="bottom-end" shadow="md" withinPortal={false} withInitialFocusPlaceholder={false}>
      <Menu.Target>
        <Button variant="default" rightSection={<IconChevronDown size={16} aria-hidden />}>
          Export
        </Button>
      </Menu.Target>
      <Menu.Dropdown>
        <Menu.Item leftSection={<IconPrinter size={16} aria-hidden />} onClick={() => window.print()}>
          Print / Save as PDF
        </Menu.Item>
        {FORMATS.map(({ format, label }) => (
          <Menu.Item
            key={format}
            component="a"
            href={api.articleExportAddress(collection, id, format)}
            download
            leftSection={<IconDownload size={16} aria-hidden />}
          >
            {label}
            {format !== 'md' && leftOut && (
              <Text component="span" display="block" size="xs" c="var(--wf-dimmed)">
                {leftOut}
              </Text>
            )}
          </Menu.Item>
        ))}
      </Menu.Dropdown>
    </Menu>
  );
}

interface ViewPageProps {
  kind: ArticleKind;
  /** Shown beside the article, and printed after it. */
  Beside: ComponentType<{ collection: ArticleCollection; id: string; version: number }>;
}

function Report({ kind, article, Beside }: ViewPageProps & { article: Article }): ReactNode {
  const { collection } = kind;
  const { id, version, draft } = article;
  const address = { collection, id };
  const mayWrite = useMayWrite();
  const reviewRequired = useReviewRequired();
  const refreshArticles = useRefreshArticles();
  const setDraft = useAction({
    send: (isDraft: boolean) => api.updateArticle(collection, id, { draft: isDraft }),
    onSuccess: refreshArticles,
  });
  const { data: review } = useQuery({
    queryKey: ['articles', 'review', address],
    queryFn: () => api.review(address),
    enabled: mayWrite,
  });
  const [takeStep, stepDialog] = useReviewStep({ kind, article, review });
  const [isPreviewing, setPreviewing] = useState(false);
  // As a draft, so that neither the screen nor a print passes it off as approved.
  const shown =
    isPreviewing && review
      ? {
          ...review.proposed,
          draft: true,
          publishApproval: undefined,
          tlp: article.tlp,
          readers: article.readers,
        }
      : article;
  usePrintLog(address, isRestricted(article));

  const exportMenu = <ExportMenu {...address} version={version} />;
  const actions = (
    <>
      <LinkButton variant="default" to="history" icon={IconHistory}>
        History
      </LinkButton>
      {exportMenu}
      {!draft && !isRestricted(article) && <AddToBrief subject={{ kind: 'article', ...address }} />}
      {draft && !review && (
        <Button variant="default" onClick={() => takeStep('request')}>
          Send for Review
        </Button>
      )}
      {!kind.draftControl && !(draft && reviewRequired) && (
        <BusyButton variant="default" busy={setDraft.isPending} onClick={() => setDraft.mutate(!draft)}>
          {draft ? 'Publish' : 'Unpublish'}
        </BusyButton>
      )}
      <LinkButton to={editAddress(kind, id, article.subSection)} icon={IconPencil}>
        Edit
      </LinkButton>
    </>
  );
  const label = [kind.noun, shown.draft && 'Draft', isRestricted(article) && 'Restricted']
    .filter(Boolean)
    .join(' · ');

  return (
    <Page
      title={formatTitle(shown.title)}
      back={linkToList(kind, article.subSection)}
      actions={mayWrite ? actions : exportMenu}
    >
      {setDraft.error && (
        <InlineError message="Failed to save changes.">{setDraft.error.message}</InlineError>
      )}
      {review && (
        <ReviewCard
          kind={kind}
          review={review}
          onStep={takeStep}
          preview={{ value: isPreviewing, onChange: setPreviewing }}
        />
      )}
      {stepDialog}
      <PrintFrame label={label} tlp={article.tlp ?? DEFAULT_TLP}>
        <div className={classes.columns}>
          <article className={classes.report}>
            <TitleBlock kind={kind} article={shown} />
            <ArticleBody kind={kind} article={shown} />
          </article>
          <div className={classes.beside}>
            {mayWrite && (
              <div className={classes.forWriters} data-screen-only>
                <CommentsCard article={address} readers={article.readers} />
                {isRestricted(article) && <OpeningsCard article={address} />}
              </div>
            )}
            <Beside {...address} version={version} />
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
