import { Text, Title } from '@mantine/core';
import type { ReactNode } from 'react';
import classes from './lone-card.module.css';
import { Loading } from './states.tsx';

export function Logo({ size }: { size: number }): ReactNode {
  return <img src="/favicon.svg" alt="" width={size} height={size} />;
}

interface LoneCardProps {
  title: string;
  subtitle?: string;
  children: ReactNode;
}

/** The frame of the screens that have no sidebar or header, such as the login page. */
export function LoneCard({ title, subtitle, children }: LoneCardProps): ReactNode {
  return (
    <main className={classes.screen}>
      <div className={classes.card}>
        <div className={classes.heading}>
          <Logo size={48} />
          <Title mt="xs">{title}</Title>
          {subtitle && (
            <Text size="sm" c="dimmed">
              {subtitle}
            </Text>
          )}
        </div>
        {children}
      </div>
    </main>
  );
}

export function LoadingScreen(): ReactNode {
  return (
    <main className={classes.screen}>
      <Loading message="Loading..." />
    </main>
  );
}
