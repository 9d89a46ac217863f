import { Button } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { IconPlus } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { Link, useParams } from 'react-router';
import type { Article } from '#shared/api/articles.ts';
import { ANY_SUB_SECTION, createAddress, viewAddress } from '#shared/articles/addresses.ts';
import type { ArticleKind } from '#shared/articles/kinds.ts';
import { snippet } from '#shared/articles/plain-text.ts';
import { textAt } from '#shared/fields.ts';
import { formatTitle } from '#web/lib/format.ts';
import { listTitle } from '#web/lib/list-title.ts';
import { usePaging } from '#web/lib/use-paging.ts';
import { StatusBadge } from '#web/ui/badge.tsx';
import { Card } from '#web/ui/card.tsx';
import { type Column, DataTable } from '#web/ui/data-table.tsx';
import { FilterButton } from '#web/ui/filter-button.tsx';
import { Page } from '#web/ui/page.tsx';
import { Pager } from '#web/ui/pager.tsx';
import { RowButton } from '#web/ui/row-button.tsx';
import { Empty, Loaded } from '#web/ui/states.tsx';
import { TagList } from '#web/ui/tag-list.tsx';
import { HiddenArticles, ListFilters } from './list-filters.tsx';
import { isInMenu, SectionNote } from './sections.tsx';
import { isOfList, UnsavedOffers } from './unsaved-offers.tsx';
import { UPCOMING_EVENTS } from './upcoming-days.ts';
import { UpcomingEvents } from './upcoming-events.tsx';
import { useArticleList } from './use-article-list.ts';
import { isDefaultFilter, useListFilter } from './use-list-filter.ts';

const ROWS_PER_PAGE = 100;
const SNIPPET_LENGTH = 50;

function columnsOf(kind: ArticleKind): Column<Article>[] {
  return [
    { heading: 'Title', look: 'title', cell: ({ title }) => formatTitle(title) },
    {
      heading: kind.list.snippetColumn,
      look: 'dimmed',
      cell: (article) => snippet(textAt(article, kind.list.snippetField), SNIPPET_LENGTH),
    },
    { heading: 'Status', width: '6.5rem', cell: ({ draft }) => <StatusBadge draft={draft} /> },
    { heading: 'Tags', width: '24%', cell: ({ tags }) => <TagList tags={tags} /> },
    {
      heading: 'Actions',
      look: 'action',
      width: '6rem',
      cell: ({ id, subSection }) => <RowButton to={viewAddress(kind, id, subSection)}>View</RowButton>,
    },
  ];
}

export function ListPage({ kind }: { kind: ArticleKind }): ReactNode {
  const { subSection } = useParams();
  const [filter, setFilter] = useListFilter();
  const [filtersOpen, filters] = useDisclosure();
  const paging = usePaging(ROWS_PER_PAGE);
  const place = subSection === ANY_SUB_SECTION ? { inMenu: false } : { subSection };
  const list = useArticleList(kind.collection, { ...place, ...paging.range }, filter);
  const title = listTitle(kind, subSection);

  const actions = (
    <>
      <FilterButton active={!isDefaultFilter(filter)} aria-expanded={filtersOpen} onClick={filters.toggle} />
      {isInMenu(kind, subSection) && (
        <Button
          component={Link}
          to={createAddress(kind, subSection)}
          leftSection={<IconPlus size={16} aria-hidden />}
        >
          {kind.list.createButton}
        </Button>
      )}
    </>
  );

  return (
    <Page title={title} subtitle="Written by your team, newest first." actions={actions}>
      {filtersOpen && <ListFilters filter={filter} onChange={setFilter} />}
      <UnsavedOffers belongsHere={(text) => isOfList(text, kind, subSection)} />
      {subSection === UPCOMING_EVENTS && <UpcomingEvents kind={kind} filter={filter} />}
      <Card>
        <SectionNote kind={kind} subSection={subSection} />
        <Loaded query={list} loading={kind.messages.listLoading} failed={kind.messages.listFailed}>
          {({ items, total, hidden }) => (
            <>
              <HiddenArticles count={hidden} filter={filter} onChange={setFilter} />
              {total === 0 ? (
                <Empty message={kind.messages.listEmpty} />
              ) : (
                <DataTable label={title} columns={columnsOf(kind)} rows={items} />
              )}
              <Pager paging={paging} total={total} />
            </>
          )}
        </Loaded>
      </Card>
    </Page>
  );
}
