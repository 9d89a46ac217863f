import { Box, Group, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { Card, CardBody } from '#web/ui/card.tsx';
import { FeedSources, WhyEmpty } from './feed-sources.tsx';
import { Freshness } from './freshness.tsx';
import { useFeed } from './queries.ts';

/** Goes under the map: how fresh its events are and whom they come from, or why it has none. */
export function EventSources(): ReactNode {
  const total = useFeed('scraped_events', { limit: 1 }).data?.total;

  return (
    <>
      {total === 0 && (
        <Box mt="xs" role="status">
          <Card>
            <CardBody>
              <Text size="sm" fw={500}>
                The map has no events yet.
              </Text>
              <WhyEmpty collection="scraped_events" />
            </CardBody>
          </Card>
        </Box>
      )}
      <Group justify="space-between" align="baseline" gap="0 1rem">
        <Box flex="1 1 20rem">
          <FeedSources collection="scraped_events" />
        </Box>
        <Freshness collection="scraped_events" />
      </Group>
    </>
  );
}
