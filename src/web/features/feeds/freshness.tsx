import { Anchor, Text } from '@mantine/core';
import { IconAlertTriangle } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { FeedCollection } from '#shared/feeds/kinds.ts';
import { writtenUtc } from '#shared/written-dates.ts';
import { formatAgo, useNow } from '#web/lib/format-ago.ts';
import { useIsAdmin } from '#web/lib/use-session.ts';
import classes from './freshness.module.css';
import { useSources } from './queries.ts';
import { sourceWarnings } from './source-warnings.ts';

/** The browser's clock may be behind the server's, but nothing was updated in the future. */
const formatPast = (time: string, now: number): string => formatAgo(time, Math.max(now, Date.parse(time)));

/** When one of the feed's sources last brought it up to date. A feed without sources has no such time. */
export function Freshness({ collection }: { collection: FeedCollection }): ReactNode {
  const sources = useSources(collection) ?? [];
  const now = useNow();
  if (sources.length === 0) return null;

  const updatedAt = sources
    .flatMap((source) => source.updatedAt ?? [])
    .sort()
    .at(-1);
  const colour = sourceWarnings(sources).length > 0 ? 'var(--wf-warning)' : 'dimmed';
  return (
    <Text size="xs" c={colour} title={updatedAt && writtenUtc(updatedAt)}>
      {updatedAt ? `Updated ${formatPast(updatedAt, now)}` : 'Not collected yet'}
    </Text>
  );
}

interface FeedWarningProps {
  collection: FeedCollection;
  /** Whether it stands outside a card. */
  alone?: boolean;
}

export function FeedWarning({ collection, alone }: FeedWarningProps): ReactNode {
  const warnings = sourceWarnings(useSources(collection) ?? []);
  const isAdmin = useIsAdmin();
  if (warnings.length === 0) return null;

  return (
    <div role="status" className={classes.warning} data-alone={alone}>
      <IconAlertTriangle size={16} aria-hidden />
      <div>
        {[...new Set(warnings)].map((warning) => (
          <p key={warning}>{warning}</p>
        ))}
      </div>
      {isAdmin && (
        <Anchor component={Link} to="/admin/sources" inherit c="inherit" fw={550} underline="always">
          Check sources
        </Anchor>
      )}
    </div>
  );
}
