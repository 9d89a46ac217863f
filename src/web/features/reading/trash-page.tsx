import { Group } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { keepPreviousData, useQuery, useQueryClient } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import type { DeletedArticle } from '#shared/api/articles.ts';
import { ARTICLE_KINDS } from '#shared/articles/kinds.ts';
import { writtenUtc } from '#shared/written-dates.ts';
import { usePaging } from '#web/lib/address.ts';
import { api } from '#web/lib/api.ts';
import { refreshArticles } from '#web/lib/articles.ts';
import { formatTitle } from '#web/lib/format.ts';
import { useAction } from '#web/lib/forms/use-action.ts';
import { useIsAdmin } from '#web/lib/session.ts';
import { ActionButton, SmallButton } from '#web/ui/buttons.tsx';
import { Card } from '#web/ui/card.tsx';
import { type Column, PagedTable } from '#web/ui/data-table.tsx';
import { ConfirmDialog } from '#web/ui/form.tsx';
import { noticeRestored, showNotice } from '#web/ui/notice.tsx';
import { Page } from '#web/ui/page.tsx';
import { Empty, Loaded } from '#web/ui/states.tsx';

const ROWS_PER_PAGE = 25;

function Actions({ article: { collection, id, title } }: { article: DeletedArticle }): ReactNode {
  const queryClient = useQueryClient();
  const isAdmin = useIsAdmin();
  const [confirming, confirmation] = useDisclosure();
  const kind = ARTICLE_KINDS[collection];
  const restore = useAction({
    send: () => api.undeleteArticle(collection, id),
    onSuccess: ({ subSection }) => {
      noticeRestored(kind, id, subSection);
      return refreshArticles(queryClient);
    },
    onError: ({ message }) => {
      showNotice({ failed: true, message: `Failed to restore it. ${message}` });
      return refreshArticles(queryClient);
    },
  });
  const purge = useAction({
    send: () => api.purgeArticle(collection, id),
    onSuccess: () => refreshArticles(queryClient),
  });

  return (
    <Group gap="xs">
      <ActionButton variant="default" size="xs" action={restore}>
        Restore
      </ActionButton>
      {isAdmin && (
        <SmallButton c="var(--wf-error)" onClick={confirmation.open}>
          Purge
        </SmallButton>
      )}
      <ConfirmDialog
        opened={confirming}
        title="Purge this article?"
        action="Purge"
        mutation={purge}
        onClose={confirmation.close}
      >
        “<bdi>{formatTitle(title)}</bdi>” will be gone for good, with its history and attachments.
      </ConfirmDialog>
    </Group>
  );
}

/** An id is unique only within its collection, so a row has one of its own. */
type Row = { id: string; article: DeletedArticle };

const COLUMNS: Column<Row>[] = [
  { heading: 'Title', look: 'title', cell: ({ article }) => formatTitle(article.title) },
  {
    heading: 'Kind',
    look: 'dimmed',
    width: '11rem',
    cell: ({ article }) => ARTICLE_KINDS[article.collection].noun,
  },
  {
    heading: 'When',
    look: 'dimmed',
    width: '16rem',
    cell: ({ article }) => (
      <>
        Deleted {writtenUtc(article.deletedAt)}
        <br />
        Kept until {writtenUtc(article.purgeAt)}
      </>
    ),
  },
  {
    heading: 'Actions',
    look: 'actions',
    width: '12rem',
    cell: ({ article }) => <Actions article={article} />,
  },
];

export function TrashPage(): ReactNode {
  const paging = usePaging(ROWS_PER_PAGE);
  const query = useQuery({
    queryKey: ['articles', 'trash', paging.range],
    queryFn: () => api.trash(paging.range),
    placeholderData: keepPreviousData,
  });

  return (
    <Page title="Trash" subtitle="Deleted articles can be restored until they are purged.">
      <Card>
        <Loaded query={query} loading="Loading the trash..." failed="Failed to load the trash.">
          {({ items, total }) => (
            <PagedTable
              label="Deleted articles"
              columns={COLUMNS}
              rows={items.map((article) => ({ id: `${article.collection}/${article.id}`, article }))}
              paging={paging}
              total={total}
              empty={<Empty message="The trash is empty." />}
            />
          )}
        </Loaded>
      </Card>
    </Page>
  );
}
