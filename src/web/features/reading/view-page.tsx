import { Button, Menu, Text } from '@mantine/core';
import { IconChevronDown, IconDownload, IconHistory, IconPencil, IconPrinter } from '@tabler/icons-react';
import type { ComponentType, ReactNode } from 'react';
import type { Article } from '#shared/api/articles.ts';
import { editAddress } from '#shared/articles/addresses.ts';
import type { ArticleCollection, ArticleKind } from '#shared/articles/kinds.ts';
import { isDoubtful, leftOutNote } from '#shared/indicators/reading.ts';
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
import { BusyButton, LinkButton } from '#web/ui/buttons.tsx';
import { MissingArticle, Page } from '#web/ui/page.tsx';
import { PrintFrame } from '#web/ui/print-frame.tsx';
import { InlineError } from '#web/ui/states.tsx';
import classes from './report.module.css';
import { ArticleBody, TitleBlock } from './report.tsx';

const FORMATS: { format: ExportFormat; label: string }[] = [
  { format: 'md', label: 'Markdown' },
  { format: 'csv', label: 'Indicators (CSV)' },
  { format: 'stix', label: 'STIX 2.1 bundle' },
];

function ExportMenu(article: ArticleVersion): ReactNode {
  const { collection, id } = article;
  const leftOut = useMentions(article).data?.items.filter(isDoubtful).length ?? 0;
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
            {format !== 'md' && leftOut > 0 && (
              <Text component="span" display="block" size="xs" c="var(--wf-dimmed)">
                {leftOutNote(leftOut)}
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
  const refreshArticles = useRefreshArticles();
  const setDraft = useAction({
    send: (draft: boolean) => api.updateArticle(kind.collection, article.id, { draft }),
    onSuccess: refreshArticles,
  });

  const actions = (
    <>
      <LinkButton variant="default" to="history" icon={IconHistory}>
        History
      </LinkButton>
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
      <LinkButton to={editAddress(kind, article.id, article.subSection)} icon={IconPencil}>
        Edit
      </LinkButton>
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
