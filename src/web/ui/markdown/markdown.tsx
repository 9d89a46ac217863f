import { memo, type ReactNode, useDeferredValue, useMemo } from 'react';
import ReactMarkdown from 'react-markdown';
import type { Attachment } from '#shared/api/attachments.ts';
import { AttachmentsContext, ELEMENTS } from './elements.tsx';
import { keepAsTyped } from './keep-as-typed.ts';
import classes from './markdown.module.css';
import { isWorthParsing, piecesOf } from './pieces.ts';
import { articleSyntax } from './syntax.ts';

export interface MarkdownProps {
  text: string;
  /** What `attachment:` addresses in the text may refer to. */
  attachments?: readonly Attachment[];
}

const PLUGINS = [articleSyntax, keepAsTyped];
const PIECES_AT_ONCE = 3;

const Piece = memo(function Piece({ text, waiting }: { text: string; waiting: boolean }): ReactNode {
  if (waiting || !isWorthParsing(text)) return <p>{text}</p>;
  return (
    // Addresses pass unchanged to the link and image elements, which admit only safe ones.
    <ReactMarkdown remarkPlugins={PLUGINS} components={ELEMENTS} urlTransform={String}>
      {text}
    </ReactMarkdown>
  );
});

/** The end of a long text shows as typed at first, and is formatted without holding up the page. */
export function Markdown({ text, attachments = [] }: MarkdownProps): ReactNode {
  const pieces = useMemo(() => piecesOf(text), [text]);
  const settled = useDeferredValue(true, pieces.length <= PIECES_AT_ONCE);
  return (
    <AttachmentsContext value={attachments}>
      <div className={classes.markdown} dir="auto">
        {pieces.map((piece, index) => (
          <Piece key={piece.start} text={piece.text} waiting={!settled && index >= PIECES_AT_ONCE} />
        ))}
      </div>
    </AttachmentsContext>
  );
}
