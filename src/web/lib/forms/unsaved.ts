import { createContext, useContext, useLayoutEffect } from 'react';

interface Unsaved {
  /** What leaving costs, as a sentence. */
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

/** Of leaving the page, or one dialog. Undefined if nothing would be lost. */
export function costOfLeaving(dialog?: string): string | undefined {
  const costs = [...unsaved].filter((form) => !dialog || form.dialog === dialog).map(({ cost }) => cost);
  return [...new Set(costs)].join(' ') || undefined;
}

/** False for a form whose text is kept elsewhere, as an article's is. */
export function wouldLoseTyping(): boolean {
  return [...unsaved].some(({ cost }) => cost === TYPING_LOST);
}
