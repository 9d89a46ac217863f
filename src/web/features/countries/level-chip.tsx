import type { ReactNode } from 'react';
import classes from './advice.module.css';

/** Without a level it is the blank that stands for no advice. */
export function LevelChip({ level }: { level?: number }): ReactNode {
  return (
    <span
      className={`${classes.level} ${classes.chip}`}
      data-level={level}
      title={level ? `Level ${level} of 4` : undefined}
    >
      {level}
    </span>
  );
}
