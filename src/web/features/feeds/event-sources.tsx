import { Box, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { Card, CardBody } from '#web/ui/card.tsx';
import { FeedSources, WhyEmpty } from './feed-sources.tsx';
import { useFeed } from './queries.ts';

/** Goes under the map: whom its events come from, or why it has none. */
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
      <FeedSources collection="scraped_events" />
    </>
  );
}
