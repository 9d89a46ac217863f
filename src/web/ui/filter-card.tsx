import type { ReactNode } from 'react';
import { Card } from './card.tsx';
import classes from './filter-card.module.css';

/** Sets a screen's filters side by side, above its table. */
export function FilterCard({ children }: { children: ReactNode }): ReactNode {
  return (
    <Card>
      <div className={classes.filters}>{children}</div>
    </Card>
  );
}
