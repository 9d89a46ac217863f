import type { ReactNode } from 'react';
import type { Passage } from '#shared/api/articles.ts';
import classes from './passage.module.css';

export function MatchedPassage({
  passage: { label, before, match, after },
}: {
  passage: Passage;
}): ReactNode {
  return (
    <div className={classes.passage}>
      <span className={classes.field}>Match in {label}: </span>
      <bdi>
        {before}
        <mark>{match}</mark>
        {after}
      </bdi>
    </div>
  );
}
