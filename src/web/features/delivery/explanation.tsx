import { Paper } from '@mantine/core';
import type { ReactNode } from 'react';

/** What follows from a setting. It is read out when it changes. */
export function Explanation({ children }: { children: ReactNode }): ReactNode {
  return (
    <Paper role="status" p="sm" fz={13} bg="var(--wf-accent-soft)">
      {children}
    </Paper>
  );
}
