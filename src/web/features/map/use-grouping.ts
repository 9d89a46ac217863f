import { useState } from 'react';

/** Grouping turns itself on above this many events in view, unless the user has set the switch. */
export const CROWD = 1_000;
/** Drawing more markers than this freezes the page for seconds, so the switch is held on. */
const MOST_MARKERS = 3_000;

export interface Grouping {
  on: boolean;
  locked: boolean;
  choose: (on: boolean) => void;
  isOnWith: (eventsInView: number) => boolean;
  reportInView: (eventsInView: number) => void;
}

export function useGrouping(): Grouping {
  const [choice, choose] = useState<boolean>();
  const [inView, reportInView] = useState(0);
  const isOnWith = (count: number): boolean => count > MOST_MARKERS || (choice ?? count > CROWD);
  return { on: isOnWith(inView), locked: inView > MOST_MARKERS, choose, isOnWith, reportInView };
}
