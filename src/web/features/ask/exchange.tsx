import { Button, Loader } from '@mantine/core';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { StreamedAnswer } from '#shared/api/model.ts';
import { formatTitle } from '#web/lib/format.ts';
import classes from './ask.module.css';
import { CitedText } from './cited-text.tsx';
import { isWaiting, type Turn } from './use-conversation.ts';

const MODEL_SKIPPED = {
  failed: "The model gave no usable answer, so this is the portal's own.",
  'held-back':
    "Held back from the model, as drafts or above its TLP ceiling. This is the portal's own answer.",
};

function Answer({ reply, onFollow }: { reply: StreamedAnswer; onFollow: () => void }): ReactNode {
  const { answer, citations, writtenBy, finished, heldBack, modelSkipped } = reply;
  return (
    <>
      {modelSkipped && <p className={classes.caution}>{MODEL_SKIPPED[modelSkipped]}</p>}
      <CitedText text={answer} citations={citations} onFollow={onFollow} />
      {writtenBy === 'model' && answer && (
        <p className={classes.note}>A model wrote this, and may be wrong. Check it against the sources.</p>
      )}
      {heldBack && (
        <div className={classes.heldBack}>
          <p className={classes.caution}>
            Held back from the model, as drafts or above its TLP ceiling. Its answer leaves this out:
          </p>
          <CitedText text={heldBack} citations={citations} onFollow={onFollow} />
        </div>
      )}
      {finished && citations.length > 0 && (
        <ol className={classes.sources} aria-label="Sources">
          {citations.map(({ collection, id, title, address }) => (
            <li key={`${collection}/${id}`}>
              <Link to={address} onClick={onFollow}>
                <bdi>{formatTitle(title)}</bdi>
              </Link>
            </li>
          ))}
        </ol>
      )}
    </>
  );
}

interface ExchangeProps {
  turn: Turn;
  onRetry: () => void;
  onFollow: () => void;
}

/** A question and its answer. While it is busy, a screen reader waits rather than reading each new word. */
export function Exchange({ turn, onRetry, onFollow }: ExchangeProps): ReactNode {
  const { question, reply, problem } = turn;
  return (
    <article className={classes.exchange} aria-busy={isWaiting(turn)}>
      <h3 dir="auto" className={classes.question}>
        {question}
      </h3>
      {reply && <Answer reply={reply} onFollow={onFollow} />}
      {isWaiting(turn) && (
        <p className={classes.note}>
          <Loader size={12} color="currentColor" aria-hidden />{' '}
          {reply ? 'The model is writing...' : 'Looking...'}
        </p>
      )}
      {problem && (
        <div>
          <p className={classes.caution}>{problem}</p>
          <Button variant="default" size="xs" mt={6} onClick={onRetry}>
            Ask again
          </Button>
        </div>
      )}
    </article>
  );
}
