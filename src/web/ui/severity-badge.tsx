import type { ReactNode } from 'react';
import type { SeverityLevel } from '#shared/feeds/severity-levels.ts';
import { titleCase } from '#shared/text.ts';
import { Badge } from './badge.tsx';

const TONES = { minor: undefined, moderate: 'accent', severe: 'warning', extreme: 'error' } as const;

export function SeverityBadge({ level }: { level: SeverityLevel }): ReactNode {
  return <Badge tone={TONES[level]}>{titleCase(level)}</Badge>;
}
