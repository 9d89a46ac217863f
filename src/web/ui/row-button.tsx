import { IconArrowUpRight } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { webLink } from '#shared/web-link.ts';
import classes from './row-button.module.css';

export function RowButton({ to, children }: { to: string; children: ReactNode }): ReactNode {
  return (
    <Link to={to} className={classes.button}>
      {children}
    </Link>
  );
}

/** Offers the first of the addresses that is safe to follow. */
export function OpenButton({ addresses }: { addresses: unknown[] }): ReactNode {
  const link = addresses.map(webLink).find(Boolean);
  if (!link) return 'No Link';
  return (
    <a href={link} target="_blank" rel="noopener noreferrer" className={classes.button}>
      Open
      <IconArrowUpRight size={13} aria-hidden />
    </a>
  );
}
