import { Title } from '@mantine/core';
import { type ReactNode, useId } from 'react';
import classes from './card.module.css';

interface CardProps {
  title?: string;
  actions?: ReactNode;
  children: ReactNode;
}

/** Tables and states fill it edge to edge. Other content goes in a `CardBody`. */
export function Card({ title, actions, children }: CardProps): ReactNode {
  const titleId = useId();
  return (
    <section className={classes.card} aria-labelledby={title && titleId}>
      {title && (
        <div className={classes.top}>
          <Title order={2} id={titleId}>
            {title}
          </Title>
          {actions}
        </div>
      )}
      {children}
    </section>
  );
}

export function CardBody({ children }: { children: ReactNode }): ReactNode {
  return <div className={classes.body}>{children}</div>;
}

/** A term and its value, for a `dl` that lays them out. Without a value, it is left out. */
export function Fact({ term, children }: { term: string; children: ReactNode }): ReactNode {
  if (!children) return null;
  return (
    <>
      <dt>{term}</dt>
      <dd>{children}</dd>
    </>
  );
}
