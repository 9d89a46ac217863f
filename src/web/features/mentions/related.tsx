import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { RelatedItem } from '#shared/api/mentions.ts';
import { viewAddress } from '#shared/articles/addresses.ts';
import { ARTICLE_KINDS } from '#shared/articles/kinds.ts';
import { webLink } from '#shared/web-link.ts';
import { writtenDate } from '#shared/written-dates.ts';
import { formatTitle } from '#web/lib/format.ts';
import { OutsideLink } from '#web/ui/outside-link.tsx';
import classes from './mentions.module.css';
import { LongList, Section } from './section.tsx';

const SHARED_SHOWN = 3;

function Item({ item }: { item: RelatedItem }): ReactNode {
  const kind = Object.values(ARTICLE_KINDS).find(({ collection }) => collection === item.collection);
  const title = <bdi>{formatTitle(item.title)}</bdi>;
  const more = item.shared.length - SHARED_SHOWN;
  return (
    <li>
      {kind ? (
        <Link to={viewAddress(kind, item.id)}>{title}</Link>
      ) : (
        <OutsideLink address={webLink(item.link) ?? ''}>{title}</OutsideLink>
      )}
      <p className={classes.note}>
        {kind?.noun ?? 'News'}
        {item.date && ` · ${writtenDate(item.date)}`}
      </p>
      <p className={classes.note}>
        Also names {item.shared.slice(0, SHARED_SHOWN).join(', ')}
        {more > 0 && ` and ${more} more`}
      </p>
    </li>
  );
}

export function Related({ items }: { items: RelatedItem[] }): ReactNode {
  return (
    <Section title="Related" count={items.length}>
      <LongList items={items}>
        {(item) => <Item key={`${item.collection} ${item.id}`} item={item} />}
      </LongList>
    </Section>
  );
}
