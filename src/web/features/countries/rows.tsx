import { type ReactNode, useState } from 'react';
import { formatCount } from '#web/lib/format.ts';
import { DottedList } from '#web/ui/badges.tsx';
import { SmallButton } from '#web/ui/buttons.tsx';
import classes from './rows.module.css';

const ROWS_AT_FIRST = 6;

export function Note({ children }: { children: ReactNode }): ReactNode {
  return <p className={classes.note}>{children}</p>;
}

interface RowProps {
  title: ReactNode;
  facts: (string | false | null | undefined)[];
  aside?: ReactNode;
}

export function Row({ title, facts, aside }: RowProps): ReactNode {
  return (
    <li className={classes.row}>
      <div>
        <div className={classes.title}>
          <bdi>{title}</bdi>
        </div>
        <div className={classes.facts}>
          <DottedList items={facts} />
        </div>
      </div>
      {aside && <div className={classes.aside}>{aside}</div>}
    </li>
  );
}

interface RowsProps {
  empty: string;
  /** How many there are in all, when the server sent only the first. */
  total?: number;
  children: ReactNode[];
}

export function Rows({ empty, total = 0, children }: RowsProps): ReactNode {
  const [isWhole, setWhole] = useState(false);
  if (children.length === 0) return <Note>{empty}</Note>;
  return (
    <>
      <ul className={classes.rows}>{isWhole ? children : children.slice(0, ROWS_AT_FIRST)}</ul>
      {children.length > ROWS_AT_FIRST && (
        <div className={classes.note}>
          <SmallButton aria-expanded={isWhole} onClick={() => setWhole(!isWhole)}>
            {isWhole ? 'Show fewer' : `Show ${children.length - ROWS_AT_FIRST} more`}
          </SmallButton>
        </div>
      )}
      {total > children.length && <Note>And {formatCount(total - children.length)} more in the portal.</Note>}
    </>
  );
}
