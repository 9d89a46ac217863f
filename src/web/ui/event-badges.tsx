import type { ReactElement } from 'react';
import type { EventFields } from '#shared/api/feeds.ts';
import type { SeverityLevel } from '#shared/feeds/events.ts';
import { titleCase } from '#shared/text.ts';
import { Badge } from './badge.tsx';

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
