import { useIsFetching } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useNavigation } from 'react-router';
import classes from './progress-bar.module.css';

/** A screen stays as it is until the next one's code, or its next rows, have come. This shows the wait. */
export function ProgressBar(): ReactNode {
  const isLeaving = useNavigation().state !== 'idle';
  const firstReads = useIsFetching({ predicate: ({ state }) => state.data === undefined });
  return (isLeaving || firstReads > 0) && <div className={classes.bar} data-progress />;
}
