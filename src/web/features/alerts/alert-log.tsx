import { type ReactNode, useState } from 'react';
import type { LogEntry } from '#shared/api/alerts.ts';
import { writtenUtc } from '#shared/written-dates.ts';
import classes from './alert-row.module.css';

const LATEST_SHOWN = 3;

/** What people have written on an alert, oldest first. */
export function AlertLog({ log }: { log: LogEntry[] }): ReactNode {
  const [showsAll, setShowsAll] = useState(false);
  if (log.length === 0) return null;
  const earlier = Math.max(0, log.length - LATEST_SHOWN);
  // The log only grows, so an entry's place is its identity.
  const entries = log.map((entry, place) => ({ ...entry, place })).slice(showsAll ? 0 : earlier);

  return (
    <div className={classes.log}>
      {earlier > 0 && (
        <button type="button" aria-expanded={showsAll} onClick={() => setShowsAll(!showsAll)}>
          {showsAll ? 'Hide' : 'Show'} {earlier} earlier {earlier === 1 ? 'note' : 'notes'}
        </button>
      )}
      {entries.map(({ place, at, by, text }) => (
        <div key={place} className={classes.entry}>
          <p dir="auto">{text}</p>
          <small>
            {by && `${by}, `}
            <time dateTime={at}>{writtenUtc(at)}</time>
          </small>
        </div>
      ))}
    </div>
  );
}
