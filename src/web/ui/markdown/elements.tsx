import { Box } from '@mantine/core';
import { type ComponentProps, createContext, type ReactNode, use } from 'react';
import type { Components, ExtraProps } from 'react-markdown';
import type { Attachment } from '#shared/api/attachments.ts';
import { ATTACHMENT_SCHEME, attachmentAddress, isRasterImage } from '#shared/articles/attachments.ts';
import { OutsideLink } from '../outside-link.tsx';
import classes from './markdown.module.css';

export const AttachmentsContext = createContext<readonly Attachment[]>([]);

function useAttachment(address: string | undefined): Attachment | undefined {
  return use(AttachmentsContext).find(({ id }) => address === ATTACHMENT_SCHEME + id);
}

function Link({ href = '', children }: ComponentProps<'a'>): ReactNode {
  const attachment = useAttachment(href);
  if (attachment) {
    return (
      <a href={attachmentAddress(attachment.id)} download={attachment.name}>
        {children}
      </a>
    );
  }
  if (href.startsWith(ATTACHMENT_SCHEME)) return <>{children} (not attached)</>;
  return <OutsideLink address={href}>{children}</OutsideLink>;
}

function Image({ src, alt }: ComponentProps<'img'>): ReactNode {
  const attachment = useAttachment(src);
  if (!attachment || !isRasterImage(attachment.type)) {
    return <Link href={src}>{alt || attachment?.name || 'Image'}</Link>;
  }
  return <img src={attachmentAddress(attachment.id)} alt={alt || attachment.name} />;
}

/** A wide table scrolls by itself, so the keyboard must be able to reach it. */
function Table({ node: _node, ...table }: ComponentProps<'table'> & ExtraProps): ReactNode {
  return (
    <Box className={classes.table} role="group" aria-label="Table" tabIndex={0}>
      <table dir="auto" {...table} />
    </Box>
  );
}

export const ELEMENTS: Components = {
  a: Link,
  img: Image,
  table: Table,
  ul: ({ children }) => <ul dir="auto">{children}</ul>,
  ol: ({ children }) => <ol dir="auto">{children}</ol>,
  blockquote: ({ children }) => <blockquote dir="auto">{children}</blockquote>,
};
