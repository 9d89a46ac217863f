import { Anchor, Group, Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { Article } from '#shared/api/articles.ts';
import { viewAddress } from '#shared/articles/addresses.ts';
import type { ArticleKind } from '#shared/articles/kinds.ts';
import { textAt } from '#shared/fields.ts';
import { writtenDate } from '#shared/written-dates.ts';
import { formatTitle } from '#web/lib/format.ts';
import { StatusBadge } from '#web/ui/badge.tsx';
import { Card, CardBody } from '#web/ui/card.tsx';
import { Loaded } from '#web/ui/states.tsx';
import { DAYS_AHEAD, upcomingDays } from './upcoming-days.ts';
import { useArticleList } from './use-article-list.ts';
import type { ListFilter } from './use-list-filter.ts';

const MOST_SHOWN = 1000;
const relative = new Intl.RelativeTimeFormat('en-GB', { numeric: 'auto' });
const dayOf = (article: Article): string => textAt(article, 'eventDate');

/** The dated articles of every subsection, soonest first. */
export function UpcomingEvents({ kind, filter }: { kind: ArticleKind; filter: ListFilter }): ReactNode {
  const days = upcomingDays(new Date());
  const list = useArticleList(kind.collection, { eventDate: days, limit: MOST_SHOWN }, filter);

  return (
    <Card title={`Next ${DAYS_AHEAD} Days`}>
      <Loaded query={list} loading="Loading upcoming events..." failed="Failed to load upcoming events.">
        {({ items, hidden }) => (
          <CardBody>
            <Stack gap="xs">
              {items
                .toSorted((one, other) => dayOf(one).localeCompare(dayOf(other)))
                .map((article) => (
                  <Group key={article.id} gap="0 0.75rem">
                    <Text size="xs" c="dimmed" ff="monospace" w="11.5rem">
                      {writtenDate(dayOf(article))} · {relative.format(days.indexOf(dayOf(article)), 'day')}
                    </Text>
                    <Anchor
                      component={Link}
                      to={viewAddress(kind, article.id, article.subSection)}
                      size="sm"
                      dir="auto"
                    >
                      {formatTitle(article.title)}
                    </Anchor>
                    {article.draft && <StatusBadge draft />}
                  </Group>
                ))}
              {(items.length === 0 || hidden > 0) && (
                <Text size="sm" c="dimmed">
                  {hidden > 0
                    ? `The filter leaves out ${hidden} (drafts, or without tags).`
                    : 'Nothing is coming up. An article shows here when its Event Date is near.'}
                </Text>
              )}
            </Stack>
          </CardBody>
        )}
      </Loaded>
    </Card>
  );
}
