import { Alert, Button, Group } from '@mantine/core';
import type { ReactNode } from 'react';
import { writtenDate, writtenUtc } from '#shared/written-dates.ts';
import type { FeedView } from './use-feed-view.ts';

/** Says that a link from a brief has narrowed the screen to what that brief counts, and clears that. */
export function BriefFilter({ view, what }: { view: FeedView; what: string }): ReactNode {
  if (!view.brief) return null;
  return (
    <Alert role="status" py="xs">
      <Group gap="xs" justify="space-between">
        <span>
          Only {what} that arrived from {writtenDate(view.brief.from)} to {writtenUtc(view.brief.to)}, as in
          the brief.
        </span>
        <Button variant="default" size="xs" onClick={() => view.change({ brief: undefined })}>
          Show all
        </Button>
      </Group>
    </Alert>
  );
}
