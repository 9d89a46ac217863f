import { Anchor, Box, Group, Text } from '@mantine/core';
import { IconAlertTriangle } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import { Fragment, type ReactNode } from 'react';
import type { Credit } from '#shared/api/feeds.ts';
import { EVENTS, type FeedCollection } from '#shared/feeds/kinds.ts';
import { firstOfEach } from '#shared/lists.ts';
import { webLink } from '#shared/web-link.ts';
import { writtenUtc } from '#shared/written-dates.ts';
import { formatAgo, formatCount, useNow } from '#web/lib/format.ts';
import { useIsAdmin, usePortal } from '#web/lib/session.ts';
import { TextLink } from '#web/ui/buttons.tsx';
import { Card, CardBody } from '#web/ui/card.tsx';
import classes from './feeds.module.css';
import { filterOptionsQuery, useFeed, useSources } from './queries.ts';
import { emptyReasons, sourceWarnings } from './source-notes.ts';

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
  /** Whether it is shown outside a card. */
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
        <TextLink to="/admin/sources" inherit c="inherit" fw={550} underline="always">
          Check sources
        </TextLink>
      )}
    </div>
  );
}

/** A script may push items under hundreds of names. */
const MOST_OTHERS = 20;

export function WhyEmpty({ collection }: { collection: FeedCollection }): ReactNode {
  const sources = useSources(collection);
  const portal = usePortal().data;
  const isAdmin = useIsAdmin();
  if (!sources || !portal) return null;

  return (
    <>
      <Text fz={13} c="dimmed">
        {emptyReasons(sources, portal).join(' ')}
      </Text>
      {isAdmin && !portal.demo && sources.length === 0 && (
        <TextLink to="/admin/sources/add" fz={13} fw={500}>
          Add a source
        </TextLink>
      )}
    </>
  );
}

function CreditLink({ text, url }: Credit): ReactNode {
  const link = webLink(url);
  if (!link) return text;
  return (
    <Anchor href={link} target="_blank" rel="noopener noreferrer" inherit c="inherit" underline="always">
      {text}
    </Anchor>
  );
}

/** The line under a feed that credits its sources, then the other source names in its items. */
export function FeedSources({ collection }: { collection: FeedCollection }): ReactNode {
  const sources = useSources(collection);
  const { data: origins = [] } = useQuery(filterOptionsQuery(collection, 'source'));
  if (!sources?.length) return null;

  const others = origins
    .filter(({ value }) => !sources.some(({ itemSource }) => itemSource === value))
    .sort((one, other) => other.count - one.count)
    .map(({ value }): Credit => ({ text: value, url: null }));
  const named = [...sources.map(({ credit }) => credit), ...others.slice(0, MOST_OTHERS)];
  const credits = firstOfEach(named, ({ text }) => text);

  return (
    <Text size="xs" c="dimmed" mt={6} px={2}>
      Collected from{' '}
      {credits.map((credit, index) => (
        <Fragment key={credit.text}>
          {index > 0 && ' · '}
          <CreditLink {...credit} />
        </Fragment>
      ))}
      {others.length > MOST_OTHERS && ` and ${formatCount(others.length - MOST_OTHERS)} more`}
    </Text>
  );
}

/** Goes under the map: how fresh its events are and whom they come from, or why it has none. */
export function EventSources(): ReactNode {
  const total = useFeed(EVENTS, { limit: 1 }).data?.total;

  return (
    <>
      {total === 0 && (
        <Box mt="xs" role="status">
          <Card>
            <CardBody>
              <Text size="sm" fw={500}>
                The map has no events yet.
              </Text>
              <WhyEmpty collection={EVENTS} />
            </CardBody>
          </Card>
        </Box>
      )}
      <Group justify="space-between" align="baseline" gap="0 1rem">
        <Box flex="1 1 20rem">
          <FeedSources collection={EVENTS} />
        </Box>
        <Freshness collection={EVENTS} />
      </Group>
    </>
  );
}
