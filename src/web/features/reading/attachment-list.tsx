import { Anchor } from '@mantine/core';
import type { ReactNode } from 'react';
import type { Attachment } from '#shared/api/attachments.ts';
import { ATTACHMENT_SCHEME, attachmentAddress, isRasterImage } from '#shared/articles/attachments.ts';
import { formatCount } from '#web/lib/format.ts';
import classes from './report.module.css';

interface AttachmentListProps {
  attachments: readonly Attachment[];
  /** The article's long fields. An image that one of them shows is not shown again. */
  texts: string[];
}

export function AttachmentList({ attachments, texts }: AttachmentListProps): ReactNode {
  const isInText = (id: string): boolean =>
    texts.some((text) => text.includes(`](${ATTACHMENT_SCHEME}${id})`));
  return (
    <ul className={classes.attachments}>
      {attachments.map(({ id, name, type, size }) => (
        <li key={id}>
          {isRasterImage(type) && !isInText(id) && (
            <img src={attachmentAddress(id)} alt={`Attached: ${name}`} />
          )}
          <Anchor href={attachmentAddress(id)} download={name} underline="always" inherit>
            <bdi>{name}</bdi>
          </Anchor>{' '}
          <span className={classes.blank}>{formatCount(Math.ceil(size / 1000))} kB</span>
        </li>
      ))}
    </ul>
  );
}
