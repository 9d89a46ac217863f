import type { ReactNode } from 'react';
import { webLink } from '#shared/web-link.ts';
import classes from './outside-link.module.css';

/** Says where it leads: the host on screen, and the whole address on paper. An unsafe address stays text. */
export function OutsideLink({ address, children }: { address: string; children: ReactNode }): ReactNode {
  const link = webLink(address);
  const url = link ? new URL(link) : null;
  if (!url)
    return (
      <>
        {children} {address && <bdi className={classes.target}>({address})</bdi>}
      </>
    );
  return (
    <>
      <a href={url.href} title={url.href} target="_blank" rel="noopener noreferrer" className={classes.link}>
        {children}
      </a>{' '}
      <bdi className={classes.target}>
        (
        <span data-before={`${url.protocol}//`} data-after={url.pathname + url.search + url.hash}>
          {url.host}
        </span>
        )
      </bdi>
    </>
  );
}
