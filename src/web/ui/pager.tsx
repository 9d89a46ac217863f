import { Button, Group, Text } from '@mantine/core';
import { type ReactNode, useEffect } from 'react';
import { formatCount } from '#web/lib/format.ts';
import type { Paging } from '#web/lib/use-paging.ts';

export function Pager({ paging, total }: { paging: Paging; total: number }): ReactNode {
  const { page, range, goTo } = paging;
  const lastPage = Math.max(1, Math.ceil(total / range.limit));

  // An old address may name a page that no longer exists.
  useEffect(() => {
    if (page > lastPage) goTo(lastPage);
  }, [page, lastPage, goTo]);

  if (lastPage === 1) return null;
  return (
    <Group gap="sm" px="md" py={8}>
      <Button variant="default" size="xs" disabled={page <= 1} onClick={() => goTo(page - 1)}>
        Previous
      </Button>
      <Text fz={13} aria-live="polite">
        Page {page} of {lastPage}
      </Text>
      <Button variant="default" size="xs" disabled={page >= lastPage} onClick={() => goTo(page + 1)}>
        Next
      </Button>
      <Text size="xs" c="dimmed" ml="auto" visibleFrom="xs">
        {formatCount(total)} in total
      </Text>
    </Group>
  );
}
