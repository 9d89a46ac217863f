import { useRef } from 'react';
import { hasStatus, isUnanswered } from './api/request.ts';

/** A refusal that followed a lost reply. */
export class ProbablyDone extends Error {}

/**
 * For a request that spends what it shows, such as a link or the old password. If its reply is lost, the next try
 * is refused because the first one worked, so `advice` is given instead of the refusal.
 */
export function useOnceOnly(advice: string): (attempt: Promise<void>) => Promise<void> {
  const wasUnanswered = useRef(false);
  return (attempt) =>
    attempt.catch((error: unknown) => {
      if (wasUnanswered.current && hasStatus(error, 403)) throw new ProbablyDone(advice);
      wasUnanswered.current ||= isUnanswered(error);
      throw error;
    });
}
