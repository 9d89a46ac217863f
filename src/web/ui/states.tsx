import { Loader } from '@mantine/core';
import { IconAlertCircle, IconInbox } from '@tabler/icons-react';
import type { UseQueryResult } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import type { Action } from '#web/lib/forms/use-action.ts';
import { SmallButton } from './buttons.tsx';
import { Card, CardBody } from './card.tsx';
import classes from './states.module.css';

export function Loading({ message, height }: { message: string; height?: number }): ReactNode {
  return (
    <div role="status" className={classes.state} style={{ height }}>
      <Loader size="sm" color="var(--wf-accent)" aria-hidden />
      <p>{message}</p>
    </div>
  );
}

export function Empty({ message, children }: { message: string; children?: ReactNode }): ReactNode {
  return (
    <div role="status" className={classes.state}>
      <IconInbox size={28} stroke={1.5} aria-hidden />
      <p className={classes.message}>{message}</p>
      {children}
    </div>
  );
}

interface FailureProps {
  message: string;
  onRetry?: () => void;
  children?: ReactNode;
}

export function Failure({ message, onRetry, children }: FailureProps): ReactNode {
  return (
    <div className={classes.state}>
      <IconAlertCircle size={28} stroke={1.5} className={classes.error} aria-hidden />
      <p role="alert" className={classes.error}>
        {message}
      </p>
      {onRetry && <SmallButton onClick={onRetry}>Try again</SmallButton>}
      {children}
    </div>
  );
}

/** Why an action failed, shown beside the control that started it. */
export function InlineError({ message, children }: { message: string; children?: ReactNode }): ReactNode {
  return (
    <div role="alert" className={classes.inlineError}>
      <p className={classes.error}>{message}</p>
      {children}
    </div>
  );
}

export interface LoadedProps<Data> {
  query: UseQueryResult<Data>;

  /** Completes "Loading ..." and "Failed to load ...", unless `loading` and `failed` word those. */
  what?: string;
  loading?: string;
  failed?: string;
  children: (data: Data) => ReactNode;
}

/** The loading text, the failure text or the data, whichever the query calls for. */
export function Loaded<Data>({ query, what, children, ...texts }: LoadedProps<Data>): ReactNode {
  const { loading = `Loading ${what}...`, failed = `Failed to load ${what}.` } = texts;
  if (query.isPending) return <Loading message={loading} />;
  return (
    <>
      {query.isError && <Failure message={failed} onRetry={() => query.refetch()} />}
      {query.data !== undefined && children(query.data)}
    </>
  );
}

/** A card whose body waits for a query. */
export function LoadedCard<Data>({
  title,
  children,
  ...loaded
}: LoadedProps<Data> & { title?: string }): ReactNode {
  return (
    <Card title={title}>
      <Loaded {...loaded}>{(data) => <CardBody>{children(data)}</CardBody>}</Loaded>
    </Card>
  );
}

/** What stands in for the result of checking a file, until there is one. */
export function FileCheck({
  check,
  hint,
}: {
  check: Pick<Action<File>, 'isPending' | 'error'> & { variables: unknown };
  hint: string;
}): ReactNode {
  if (check.isPending) return <Loading message="Checking the file..." />;
  if (check.error) return <Failure message={check.error.message} />;
  return (
    !check.variables && (
      <Empty message="No file chosen yet.">
        <p>{hint}</p>
      </Empty>
    )
  );
}
