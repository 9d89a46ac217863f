import type { ReactNode } from 'react';
import { Link, useLocation } from 'react-router';
import { formatCount } from '#web/lib/format.ts';
import classes from './tabs.module.css';

/** The top row of a card. Each tab is a link, so Back returns to the one before. */
export function Tabs({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    <nav className={classes.tabs} aria-label={label}>
      {children}
    </nav>
  );
}

interface TabProps {
  label: string;
  to: string;
  count: number | undefined;
  isCurrent: boolean;
}

export function Tab({ label, to, count, isCurrent }: TabProps): ReactNode {
  return (
    <Link to={to} preventScrollReset aria-current={isCurrent && 'page'}>
      {label} {count !== undefined && <span>{formatCount(count)}</span>}
    </Link>
  );
}

interface ScreenTabsProps {
  label: string;
  screens: Pick<TabProps, 'label' | 'to'>[];
}

/** Joins screens that share one entry in the sidebar. */
export function ScreenTabs({ label, screens }: ScreenTabsProps): ReactNode {
  const { pathname } = useLocation();
  return (
    <Tabs label={label}>
      {screens.map((screen) => (
        <Tab key={screen.to} {...screen} count={undefined} isCurrent={pathname === screen.to} />
      ))}
    </Tabs>
  );
}
