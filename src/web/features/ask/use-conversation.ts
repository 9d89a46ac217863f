import { useEffect, useRef, useState } from 'react';
import type { StreamedAnswer } from '#shared/api/model.ts';
import { askApi } from '#web/lib/api/ask.ts';

export interface Turn {
  id: number;
  question: string;
  reply?: StreamedAnswer;
  /** Why there is no answer. */
  problem?: string;
}

export interface Conversation {
  turns: Turn[];
  busy: boolean;
  ask(question: string): Promise<void>;
  stop(): void;
  clear(): void;
}

export const isWaiting = ({ reply, problem }: Turn): boolean => !problem && !reply?.finished;

/** Held in this component's state alone, never in a cache or in storage. Closing stops the answer under way. */
export function useConversation(opened: boolean): Conversation {
  const [turns, setTurns] = useState<Turn[]>([]);
  const asking = useRef<AbortController>(null);
  const asked = useRef(0);
  const stop = (): void => asking.current?.abort();
  useEffect(() => (opened ? () => asking.current?.abort() : undefined), [opened]);

  async function ask(question: string): Promise<void> {
    stop();
    asking.current = new AbortController();
    const { signal } = asking.current;
    const turn = { id: asked.current++, question };
    const show = (outcome: Partial<Turn>): void =>
      setTurns((all) => all.map((each) => (each.id === turn.id ? { ...turn, ...outcome } : each)));

    setTurns((all) => [...all, turn]);
    try {
      for await (const reply of askApi.ask(question, signal)) show({ reply });
    } catch (error) {
      const cause = error instanceof Error ? error.message : String(error);
      show({ problem: signal.aborted ? 'Stopped before the answer was complete.' : cause });
    }
  }

  function clear(): void {
    stop();
    setTurns([]);
  }

  return { turns, busy: turns.some(isWaiting), ask, stop, clear };
}
