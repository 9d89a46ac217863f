import { Anchor, Text } from '@mantine/core';
import { Fragment, type ReactNode } from 'react';
import type { Credit } from '#shared/api/feeds.ts';
import type { FeedCollection } from '#shared/feeds/collections.ts';
import { webLink } from '#shared/web-link.ts';
import { usePortal } from '#web/lib/use-portal.ts';
import { emptyReasons } from './empty-reasons.ts';
import { useSources } from './queries.ts';

export function WhyEmpty({ collection }: { collection: FeedCollection }): ReactNode {
  const sources = useSources(collection);
  const portal = usePortal().data;
  if (!sources || !portal) return null;

  return [...new Set(emptyReasons(sources, portal))].map((reason) => (
    <Text key={reason} fz={13} c="dimmed">
      {reason}
    </Text>
  ));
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
