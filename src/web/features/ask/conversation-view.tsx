import { Button, CloseButton, TextInput, Title } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useEffect, useRef } from 'react';
import { askApi } from '#web/lib/api/ask.ts';
import { Form } from '#web/ui/form.tsx';
import classes from './ask.module.css';
import { Examples } from './examples.tsx';
import { Exchange } from './exchange.tsx';
import type { Conversation } from './use-conversation.ts';

/** Says where a question will go, before it is asked. */
function WhoAnswers(): ReactNode {
  const { data } = useQuery({
    queryKey: ['model', 'in-use'],
    queryFn: askApi.modelInUse,
    staleTime: 0,
    gcTime: 0,
    refetchInterval: 30_000,
  });
  return (
    <p className={classes.note}>
      {data === null && 'Ask quotes what the portal holds. It does not reason, and no model is used.'}
      {data &&
        `Your question goes to the model ${data.model}, with published items up to TLP:${data.ceiling}.`}
    </p>
  );
}

interface ConversationViewProps {
  conversation: Conversation;
  typed: string;
  onType: (text: string) => void;
  onFollow: () => void;
  onClose: () => void;
}

export function ConversationView({
  conversation,
  typed,
  onType,
  onFollow,
  onClose,
}: ConversationViewProps): ReactNode {
  const { turns, busy, ask, stop, clear } = conversation;
  const input = useRef<HTMLInputElement>(null);
  const log = useRef<HTMLDivElement>(null);
  const newest = turns.at(-1);

  useEffect(() => input.current?.focus({ preventScroll: true }), []);
  // An answer is read from its top, so the newest question is brought there.
  useEffect(() => {
    const exchange = log.current?.lastElementChild;
    if (newest?.id !== undefined && exchange instanceof HTMLElement)
      log.current?.scrollTo({ top: exchange.offsetTop });
  }, [newest?.id]);

  /** The button that was pressed may go, and would take the focus with it. */
  function act(action: () => void): void {
    action();
    input.current?.focus({ preventScroll: true });
  }

  function submit(): void {
    if (!typed.trim()) return;
    act(() => ask(typed.trim()));
    onType('');
  }

  return (
    <>
      <div className={classes.top}>
        <Title order={2}>Ask</Title>
        {busy && (
          <Button variant="default" size="xs" onClick={() => act(stop)}>
            Stop
          </Button>
        )}
        {newest && (
          <Button variant="default" size="xs" onClick={() => act(clear)}>
            Clear
          </Button>
        )}
        <CloseButton aria-label="Close Ask" onClick={onClose} />
      </div>
      {!newest && <Examples onPick={(example) => act(() => ask(example))} />}
      <div ref={log} role="log" aria-label="Conversation" tabIndex={newest ? 0 : -1} className={classes.log}>
        {turns.map((turn) => (
          <Exchange
            key={turn.id}
            turn={turn}
            onRetry={() => act(() => ask(turn.question))}
            onFollow={onFollow}
          />
        ))}
      </div>
      <Form className={classes.form} onSubmit={submit}>
        <TextInput
          ref={input}
          data-autofocus
          aria-label="Question"
          placeholder="Ask a question"
          autoComplete="off"
          maxLength={1000}
          value={typed}
          onChange={({ target }) => onType(target.value)}
        />
        <Button type="submit">Ask</Button>
        <WhoAnswers />
      </Form>
    </>
  );
}
