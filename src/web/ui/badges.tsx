import { Group } from '@mantine/core';
import { Fragment, type ReactElement, type ReactNode } from 'react';
import type { EventFields } from '#shared/api/feeds.ts';
import type { SeverityLevel } from '#shared/feeds/events.ts';
import { titleCase } from '#shared/text.ts';
import { TLP_COLOURS, TLP_LEVELS, type Tlp } from '#shared/tlp.ts';
import classes from './badges.module.css';

interface BadgeProps {
  tone?: 'accent' | 'success' | 'warning' | 'error';
  children: ReactNode;
}

export function Badge({ tone, children }: BadgeProps): ReactNode {
  return (
    <span className={classes.badge} data-tone={tone}>
      {children}
    </span>
  );
}

export function StatusBadge({ draft }: { draft: boolean }): ReactNode {
  return draft ? <Badge tone="warning">Draft</Badge> : <Badge tone="success">Published</Badge>;
}

export function RestrictedBadge(): ReactNode {
  return <Badge tone="error">Restricted</Badge>;
}

const TONES = { minor: undefined, moderate: 'accent', severe: 'warning', extreme: 'error' } as const;

export function LevelBadge({ level }: { level: SeverityLevel }): ReactElement {
  return <Badge tone={TONES[level]}>{titleCase(level)}</Badge>;
}

export function StandingBadges({
  event,
}: {
  event: Partial<Pick<EventFields, 'ended' | 'unverified'>>;
}): ReactElement {
  return (
    <>
      {event.ended && <Badge>Ended</Badge>}
      {event.unverified && <Badge tone="warning">Unverified</Badge>}
    </>
  );
}

export function TagList({ tags }: { tags: readonly string[] }): ReactNode {
  return (
    <Group gap={4}>
      {[...new Set(tags)].map((tag) => (
        <Badge key={tag}>{tag}</Badge>
      ))}
    </Group>
  );
}

export const TLP_OPTIONS = TLP_LEVELS.map((value) => ({ value, label: `TLP:${value}` }));

export function TlpLabel({ tlp }: { tlp: Tlp }): ReactNode {
  return (
    <span className={classes.label} style={{ color: TLP_COLOURS[tlp] }}>
      TLP:{tlp}
    </span>
  );
}

/** Short facts on one line. Each is isolated, or a right-to-left one would reorder the date beside it. */
export function DottedList({ items }: { items: (string | false | null | undefined)[] }): ReactNode {
  return [...new Set(items.filter(Boolean))].map((item, index) => (
    <Fragment key={String(item)}>
      {index > 0 && ' · '}
      <bdi>{item}</bdi>
    </Fragment>
  ));
}
