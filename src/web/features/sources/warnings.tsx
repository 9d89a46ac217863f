import type { ReactNode } from 'react';
import classes from './sources.module.css';
import { counted } from './wording.ts';

export function Warnings({ warnings }: { warnings: string[] }): ReactNode {
  const distinct = [...new Set(warnings)];
  if (distinct.length === 0) return null;
  return (
    <details className={classes.warnings}>
      <summary>{counted(warnings.length, 'warning')}</summary>
      <ul>
        {distinct.map((warning) => (
          <li key={warning}>{warning}</li>
        ))}
      </ul>
    </details>
  );
}
