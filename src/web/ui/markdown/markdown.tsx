import type { ReactNode } from 'react';
import ReactMarkdown from 'react-markdown';
import type { Attachment } from '#shared/api/attachments.ts';

export interface MarkdownProps {
  text: string;
  /** What `attachment:` addresses in the text may refer to. */
  attachments?: readonly Attachment[];
}

export function Markdown({ text }: MarkdownProps): ReactNode {
  return <ReactMarkdown disallowedElements={['img']}>{text}</ReactMarkdown>;
}
