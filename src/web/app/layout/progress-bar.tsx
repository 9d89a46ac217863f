import { useIsFetching, useIsMutating } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useNavigation } from 'react-router';
import classes from './progress-bar.module.css';
import { DOWNLOADING } from './use-downloads.ts';

/** A screen stays as it is until the next one's code, or its next rows, have come. This shows that wait, and a download's. */
export function ProgressBar(): ReactNode {
  const isLeaving = useNavigation().state !== 'idle';
  const firstReads = useIsFetching({ predicate: ({ state }) => state.data === undefined });
  const downloads = useIsMutating({ mutationKey: DOWNLOADING });
  return (isLeaving || firstReads + downloads > 0) && <div className={classes.bar} data-progress />;
}
