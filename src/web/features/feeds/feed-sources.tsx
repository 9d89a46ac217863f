import { Anchor, Text } from '@mantine/core';
import { Fragment, type ReactNode } from 'react';
import { Link } from 'react-router';
import type { Credit } from '#shared/api/feeds.ts';
import type { FeedCollection } from '#shared/feeds/kinds.ts';
import { webLink } from '#shared/web-link.ts';
import { formatCount } from '#web/lib/format.ts';
import { usePortal } from '#web/lib/use-portal.ts';
import { useIsAdmin } from '#web/lib/use-session.ts';
import { emptyReasons } from './empty-reasons.ts';
import { useFilterOptions, useSources } from './queries.ts';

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
        <Anchor component={Link} to="/admin/sources/add" fz={13} fw={500}>
          Add a source
        </Anchor>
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

/** The line under a feed that credits its sources, and then whoever else its items come from. */
export function FeedSources({ collection }: { collection: FeedCollection }): ReactNode {
  const sources = useSources(collection);
  const { data: origins = [] } = useFilterOptions(collection, 'source');
  if (!sources?.length) return null;

  const others = origins
    .filter(({ value }) => !sources.some(({ itemSource }) => itemSource === value))
    .sort((one, other) => other.count - one.count)
    .map(({ value }): Credit => ({ text: value, url: null }));
  const named = [...sources.map(({ credit }) => credit), ...others.slice(0, MOST_OTHERS)];
  const credits = new Map<string, Credit>();
  for (const credit of named) if (!credits.has(credit.text)) credits.set(credit.text, credit);

  return (
    <Text size="xs" c="dimmed" mt={6} px={2}>
      Collected from{' '}
      {[...credits.values()].map((credit, index) => (
        <Fragment key={credit.text}>
          {index > 0 && ' · '}
          <CreditLink {...credit} />
        </Fragment>
      ))}
      {others.length > MOST_OTHERS && ` and ${formatCount(others.length - MOST_OTHERS)} more`}
    </Text>
  );
}
