import { Anchor, Button, Text, Title } from '@mantine/core';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { type ReactNode, useId, useState } from 'react';
import { Link } from 'react-router';
import type { ArticleCollection } from '#shared/articles/kinds.ts';
import { cut } from '#shared/text.ts';
import { api } from '#web/lib/api.ts';
import { formatCount } from '#web/lib/format.ts';
import { DottedList } from '#web/ui/dotted-list.tsx';
import { OutsideLink } from '#web/ui/outside-link.tsx';
import { Failure } from '#web/ui/states.tsx';
import { type FurtherGroup, type FurtherItem, groupsOf } from './further-groups.ts';
import classes from './further-results.module.css';
import { MatchedPassage } from './passage.tsx';

const AT_FIRST = 5;
const MORE = 20;
const AT_MOST = 1000;
const TITLE_LENGTH = 200;

function Item({ item: { title, details, address, passage } }: { item: FurtherItem }): ReactNode {
  const name = <bdi>{cut(title, TITLE_LENGTH)}</bdi>;
  return (
    <li>
      <div>
        {address.startsWith('/') ? (
          <Anchor component={Link} to={address} inherit>
            {name}
          </Anchor>
        ) : (
          <OutsideLink address={address}>{name}</OutsideLink>
        )}
      </div>
      {details.length > 0 && (
        <Text size="xs" c="dimmed">
          <DottedList items={details} />
        </Text>
      )}
      {passage && <MatchedPassage passage={passage} />}
    </li>
  );
}

function Group({ group, onNeed }: { group: FurtherGroup; onNeed: (count: number) => void }): ReactNode {
  const titleId = useId();
  const [shown, setShown] = useState(AT_FIRST);

  function showMore(): void {
    setShown(shown + MORE);
    onNeed(shown + MORE);
  }

  return (
    <section className={classes.group} aria-labelledby={titleId}>
      <div className={classes.top}>
        <Title order={3} id={titleId} fz="sm">
          {group.title}
        </Title>
        <Text size="xs" c="dimmed">
          {formatCount(group.total)}
        </Text>
      </div>
      <ul>
        {group.items.slice(0, shown).map((item) => (
          <Item key={item.key} item={item} />
        ))}
      </ul>
      {shown < Math.min(group.total, AT_MOST) && (
        <Button variant="default" size="xs" mx="md" mb="sm" onClick={showMore}>
          Show more
        </Button>
      )}
    </section>
  );
}

/** What the specified search doesn't find. Give it a key, so that each search starts with short lists. */
export function FurtherResults({ q, source }: { q: string; source?: ArticleCollection }): ReactNode {
  const titleId = useId();
  const [limit, setLimit] = useState(AT_FIRST);
  const further = useQuery({
    queryKey: ['articles', 'search', 'further', q, source, limit],
    queryFn: () => api.searchFurther({ q, source, limit, offset: 0 }),
    select: (results) => ({ groups: groupsOf(results), suggestion: results.suggestion }),
    placeholderData: keepPreviousData,
  });
  if (further.isError)
    return <Failure message="The further results could not be loaded." onRetry={() => further.refetch()} />;
  if (!further.data) return null;

  const { groups, suggestion } = further.data;
  if (suggestion)
    return (
      <Text ta="center" role="status">
        Did you mean{' '}
        <Anchor
          component={Link}
          to={`/search?q=${encodeURIComponent(suggestion)}`}
          underline="always"
          inherit
        >
          {suggestion}
        </Anchor>
        ?
      </Text>
    );
  if (groups.length === 0) return null;

  const need = (count: number): void => setLimit(Math.min(AT_MOST, Math.max(limit, count)));
  return (
    <section className={classes.further} aria-labelledby={titleId}>
      <Title order={2} id={titleId}>
        Further results
      </Title>
      <div className={classes.groups}>
        {groups.map((group) => (
          <Group key={group.title} group={group} onNeed={need} />
        ))}
      </div>
    </section>
  );
}
