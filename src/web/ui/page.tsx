import { Anchor, Title } from '@mantine/core';
import { IconArrowLeft, IconFlask } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { usePageTitle } from '#web/lib/use-page-title.ts';
import { usePortal } from '#web/lib/use-portal.ts';
import classes from './page.module.css';

interface PageProps {
  title: string;
  /** Tells pages with one heading apart in the browser's tabs and history. */
  subject?: string;
  subtitle?: ReactNode;
  back?: { label: string; to: string };
  actions?: ReactNode;
  children: ReactNode;
}

/** The frame of every signed-in screen: its heading, its document title and the demo's badge. */
export function Page({ title, subject, subtitle, back, actions, children }: PageProps): ReactNode {
  usePageTitle(subject ? `${title}: ${subject}` : title);
  const isDemo = usePortal().data?.demo;

  return (
    <div className={classes.page} data-page>
      <div className={classes.top}>
        <div className={classes.heading}>
          {back && (
            <Anchor component={Link} to={back.to} className={classes.back}>
              <IconArrowLeft size={14} aria-hidden />
              {back.label}
            </Anchor>
          )}
          <Title dir="auto">{title}</Title>
          {subtitle && <div className={classes.subtitle}>{subtitle}</div>}
        </div>
        <div className={classes.actions}>
          {isDemo && (
            <span className={classes.example}>
              <IconFlask size={14} aria-hidden />
              Example data: everything here is invented
            </span>
          )}
          {actions}
        </div>
      </div>
      {children}
    </div>
  );
}
