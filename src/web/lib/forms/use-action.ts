import { type MutationKey, type UseMutationResult, useMutation } from '@tanstack/react-query';
import { useRef } from 'react';
import { hasStatus, isUnanswered } from '../api/request.ts';
import { ignoreSecondClick } from './second-click.ts';

interface ActionOptions<Input, Result> {
  /** `key` is for the Idempotency-Key. It stays the same until this input has succeeded. */
  send: (input: Input, key: string) => Promise<Result>;
  /** The action is pending until what this returns has settled. */
  onSuccess?: (result: Result, input: Input) => unknown;
  onError?: (error: Error, input: Input) => unknown;
  /** Lets different inputs be under way together, as for the rows of a list. */
  overlaps?: boolean;
  /** For `useMutationState`. */
  mutationKey?: MutationKey;
}

export type Action<Input = void, Result = unknown> = Pick<
  UseMutationResult<Result, Error, Input>,
  'data' | 'error' | 'variables' | 'isPending' | 'isSuccess' | 'reset'
> & { mutate: (input: Input) => void };

/** `crypto.randomUUID` is missing on plain HTTP. */
export function newKey(): string {
  return crypto.getRandomValues(new Uint32Array(4)).join('-');
}

/** Something that a person asks of the server. It is sent once, however often its button is pressed meanwhile. */
export function useAction<Result, Input = void>({
  send,
  onSuccess,
  onError,
  overlaps,
  mutationKey,
}: ActionOptions<Input, Result>): Action<Input, Result> {
  // Refs, not state: two presses in one frame would both see the old state.
  const underWay = useRef(new Set<string>()).current;
  const keys = useRef(new Map<string, string>()).current;
  const nameOf = (input: Input): string => JSON.stringify([input]);

  const mutation = useMutation({
    mutationKey,
    // Inputs and results include passwords and tokens.
    gcTime: 0,
    mutationFn: async (input: Input) => {
      const name = nameOf(input);
      const key = keys.get(name) ?? newKey();
      keys.set(name, key);
      const result = await send(input, key);
      keys.delete(name);
      return result;
    },
    onSuccess: (result, input) => onSuccess?.(result, input),
    onError: (error, input) => {
      // The server would refuse this key again, so the next attempt gets a new one.
      if (hasStatus(error, 409)) keys.delete(nameOf(input));
      // Not awaited: a refetch would hang as the request did, and hold back the message.
      onError?.(error, input);
    },
  });

  function mutate(input: Input): void {
    const name = nameOf(input);
    if (overlaps ? underWay.has(name) : underWay.size > 0) return;
    underWay.add(name);
    ignoreSecondClick();
    const finish = (): boolean => underWay.delete(name);
    // A failure is in `error`.
    mutation.mutateAsync(input).then(finish, finish);
  }

  const { data, error, variables, isPending, isSuccess, reset } = mutation;
  return { data, error, variables, isPending, isSuccess, reset, mutate };
}

/** Thrown when a request is refused after an earlier attempt's reply was lost. */
export class ProbablyDone extends Error {}

/**
 * For a request whose proof works only once, such as a link or the old password. If its reply is lost, the next try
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
