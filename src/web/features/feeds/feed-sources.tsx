import { Anchor, Text } from '@mantine/core';
import { Fragment, type ReactNode } from 'react';
import { Link } from 'react-router';
import type { Credit } from '#shared/api/feeds.ts';
import type { FeedCollection } from '#shared/feeds/collections.ts';
import { webLink } from '#shared/web-link.ts';
import { usePortal } from '#web/lib/use-portal.ts';
import { useIsAdmin } from '#web/lib/use-session.ts';
import { emptyReasons } from './empty-reasons.ts';
import { useSources } from './queries.ts';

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

/** The line under a feed that credits its sources. */
export function FeedSources({ collection }: { collection: FeedCollection }): ReactNode {
  const sources = useSources(collection);
  const credits = new Map(sources?.map(({ credit }) => [credit.text, credit]));
  if (credits.size === 0) return null;

  return (
    <Text size="xs" c="dimmed" mt={6} px={2}>
      Collected from{' '}
      {[...credits.values()].map((credit, index) => (
        <Fragment key={credit.text}>
          {index > 0 && ' · '}
          <CreditLink {...credit} />
        </Fragment>
      ))}
    </Text>
  );
}
