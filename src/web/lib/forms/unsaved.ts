import { useQueryClient } from '@tanstack/react-query';
import { createContext, useContext, useEffect, useLayoutEffect, useRef, useState } from 'react';
import { sessionQuery } from '../session.ts';

interface Unsaved {
  /** A sentence that says what leaving would lose. */
  cost: string;
  /** The dialog that the form is in. */
  dialog: string | undefined;
}

export const TYPING_LOST = 'What you typed in this form will be lost.';

const unsaved = new Set<Unsaved>();

export const DialogId = createContext<string | undefined>(undefined);

/** While `when` holds, the person is asked before they leave the page, or close the dialog with Escape. */
export function useLeaveWarning(when: boolean, cost = TYPING_LOST): void {
  const dialog = useContext(DialogId);
  // A layout effect, so that the warning has gone before the effect of a <Navigate> runs.
  useLayoutEffect(() => {
    if (!when) return;
    const entry = { cost, dialog };
    unsaved.add(entry);
    return () => void unsaved.delete(entry);
  }, [when, cost, dialog]);
}

/** The warning for leaving the page, or for closing one dialog. Undefined if nothing would be lost. */
export function costOfLeaving(dialog?: string): string | undefined {
  const costs = [...unsaved].filter((form) => !dialog || form.dialog === dialog).map(({ cost }) => cost);
  return [...new Set(costs)].join(' ') || undefined;
}

/** False for a form whose text is kept elsewhere, as an article's is. */
export function wouldLoseTyping(): boolean {
  return [...unsaved].some(({ cost }) => cost === TYPING_LOST);
}

/*
 * When a session ends, its screens close at once, without a warning. Their forms' values are kept here for the
 * same user. It is only in memory, since it is confidential.
 */

const byUser = new Map<string | undefined, Map<string, unknown>>();

export function hasInterruptedTyping(userId: string | undefined): boolean {
  return Boolean(byUser.get(userId)?.size);
}

export function forgetInterruptedTyping(userId: string | undefined): void {
  byUser.delete(userId);
}

/**
 * `resumed` is what the form of this name held when its user's sign-in ended. On each render, `hold` is told
 * what it holds now, if that is unsaved.
 */
export function useInterruption<Held>(name: string | undefined): {
  resumed: Held | undefined;
  hold: (held: Held | undefined) => void;
} {
  const queryClient = useQueryClient();
  const [userId] = useState(() => queryClient.getQueryData(sessionQuery.queryKey)?.user?.id);
  const [resumed] = useState(() => (name ? (byUser.get(userId)?.get(name) as Held | undefined) : undefined));
  const latest = useRef<Held>(undefined);

  useEffect(() => {
    if (!name) return;
    byUser.get(userId)?.delete(name);
    return () => {
      const hasEnded = queryClient.getQueryData(sessionQuery.queryKey)?.user?.id !== userId;
      if (hasEnded && latest.current)
        byUser.set(userId, new Map(byUser.get(userId)).set(name, latest.current));
    };
  }, [name, userId, queryClient]);

  return {
    resumed,
    hold: (held) => {
      latest.current = held;
    },
  };
}
