import { Button } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { formatCount } from '#web/lib/format.ts';
import classes from './mentions.module.css';

interface SectionProps {
  title: string;
  count: number;
  children: ReactNode;
}

/** Left out when it has nothing to list. */
export function Section({ title, count, children }: SectionProps): ReactNode {
  if (count === 0) return null;
  return (
    <div className={classes.section}>
      <h3>
        {title} <span className={classes.note}>{formatCount(count)}</span>
      </h3>
      {children}
    </div>
  );
}

const SHOWN_AT_FIRST = 12;
const SHOWN_PER_STEP = 200;

/** An appendix can name thousands, so a list grows in steps. */
export function LongList<Item>({
  items,
  children,
}: {
  items: Item[];
  children: (item: Item) => ReactNode;
}): ReactNode {
  const [shown, setShown] = useState(SHOWN_AT_FIRST);
  const rest = items.length - shown;
  return (
    <>
      <ul className={classes.list}>{items.slice(0, shown).map(children)}</ul>
      {items.length > SHOWN_AT_FIRST && (
        <Button
          variant="default"
          size="compact-xs"
          onClick={() => setShown(rest > 0 ? shown + SHOWN_PER_STEP : SHOWN_AT_FIRST)}
        >
          {rest > 0 ? `Show ${Math.min(rest, SHOWN_PER_STEP)} more` : 'Show fewer'}
        </Button>
      )}
    </>
  );
}
