import { Button } from '@mantine/core';
import type { ReactNode } from 'react';
import { formatCount } from '#web/lib/format.ts';
import classes from './product-answer.module.css';
import { NO_CATALOGUE } from './product-answer.tsx';
import { useCountWithoutEntry } from './product-queries.ts';

/** Says how many products match nothing in the catalogue. `count` is null while there is no catalogue. */
export function NoEntryNotice({
  count,
  children,
}: {
  count: number | null;
  children?: ReactNode;
}): ReactNode {
  if (count === 0 && !children) return null;
  const subject = count === 1 ? '1 product matches' : `${formatCount(count ?? 0)} products match`;
  return (
    <div role="note" className={classes.notice}>
      <p>
        {count === null ? NO_CATALOGUE : `${subject} no entry in the catalogue of exploited vulnerabilities.`}
      </p>
      {children}
    </div>
  );
}

/** The notice for the stored products, with the switch that lists only those. */
export function NoEntryFilter({
  isOn,
  onChange,
}: {
  isOn: boolean;
  onChange: (isOn: boolean) => void;
}): ReactNode {
  const count = useCountWithoutEntry();
  if (count === undefined) return null;
  const hasSwitch = isOn || (count ?? 0) > 0;
  return (
    <NoEntryNotice count={count}>
      {hasSwitch && (
        <Button variant="default" size="compact-xs" onClick={() => onChange(!isOn)}>
          {isOn ? 'Show all products' : 'Show only these'}
        </Button>
      )}
    </NoEntryNotice>
  );
}
