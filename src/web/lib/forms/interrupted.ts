import { useQueryClient } from '@tanstack/react-query';
import { useEffect, useRef, useState } from 'react';
import { sessionQuery } from '../use-session.ts';

/*
 * When a sign-in ends, its screens go at once, with no chance to ask. What their forms held waits here for the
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
