import type { ReactNode } from 'react';
import classes from './badge.module.css';

interface BadgeProps {
  tone?: 'accent' | 'success' | 'warning' | 'error';
  children: ReactNode;
}

export function Badge({ tone, children }: BadgeProps): ReactNode {
  return (
    <span className={classes.badge} data-tone={tone}>
      {children}
    </span>
  );
}

export function StatusBadge({ draft }: { draft: boolean }): ReactNode {
  return draft ? <Badge tone="warning">Draft</Badge> : <Badge tone="success">Published</Badge>;
}
