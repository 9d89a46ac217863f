import type { ReactNode } from 'react';
import classes from './trip-brief.module.css';

interface StandingProps {
  /** What has changed since the brief was issued. */
  changes?: string[] | null;
  isWarning?: boolean;
  children: ReactNode;
}

/** Says whether a brief is issued and still holds. It is printed too, so that no paper passes for more than it is. */
export function Standing({ changes, isWarning, children }: StandingProps): ReactNode {
  const hasChanged = Boolean(changes?.length);
  return (
    <div className={classes.standing} data-warning={isWarning || hasChanged || undefined}>
      {children}
      {hasChanged && (
        <>
          {' '}
          <strong>Since then:</strong>
          <ul>
            {changes?.map((change) => (
              <li key={change}>{change}</li>
            ))}
          </ul>
        </>
      )}
    </div>
  );
}
