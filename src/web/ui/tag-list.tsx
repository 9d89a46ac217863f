import { Group } from '@mantine/core';
import type { ReactNode } from 'react';
import { Badge } from './badge.tsx';

export function TagList({ tags }: { tags: readonly string[] }): ReactNode {
  return (
    <Group gap={4}>
      {[...new Set(tags)].map((tag) => (
        <Badge key={tag}>{tag}</Badge>
      ))}
    </Group>
  );
}
