import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { Citation } from '#shared/api/ask.ts';
import classes from './ask.module.css';

interface CitedTextProps {
  text: string;
  citations: Citation[];
  onFollow: () => void;
}

const BULLET = /^[•*-] /;

function Line({ text, citations, onFollow }: CitedTextProps): ReactNode {
  const pieces = Array.from(text.replace(BULLET, '').matchAll(/ ?\[(\d+)\]|.+?(?= ?\[\d+\]|$)/gs));
  return (
    <p dir="auto" className={BULLET.test(text) ? classes.fact : undefined}>
      {pieces.map(({ 0: piece, 1: number, index }) => {
        const citation = citations[Number(number) - 1];
        if (!citation) return piece;
        return (
          <Link
            key={index}
            to={citation.address}
            className={classes.mark}
            aria-label={`Source ${number}: ${citation.title}`}
            onClick={onFollow}
          >
            {number}
          </Link>
        );
      })}
    </p>
  );
}

/** Everything stays text, whoever wrote it. Only a citation's mark becomes a link, to the portal's own address. */
export function CitedText({ text, ...links }: CitedTextProps): ReactNode {
  return Array.from(text.matchAll(/.+/g), ({ 0: line, index }) => (
    <Line key={index} text={line} {...links} />
  ));
}
