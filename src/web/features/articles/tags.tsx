import { Group } from '@mantine/core';
import type { ReactNode } from 'react';
import { Badge } from '#web/ui/badge.tsx';
import { Choice, ChoiceGroup } from '#web/ui/choices.tsx';

export function TagList({ tags }: { tags: readonly string[] }): ReactNode {
  return (
    <Group gap={4}>
      {[...new Set(tags)].map((tag) => (
        <Badge key={tag}>{tag}</Badge>
      ))}
    </Group>
  );
}

interface TagChoicesProps {
  offered: readonly string[];
  chosen: readonly string[];
  onChange: (tags: string[]) => void;
}

export function TagChoices({ offered, chosen, onChange }: TagChoicesProps): ReactNode {
  function toggle(toggled: string): void {
    onChange(offered.filter((tag) => (tag === toggled ? !chosen.includes(tag) : chosen.includes(tag))));
  }

  return (
    <ChoiceGroup legend="Tags">
      {offered.map((tag) => (
        <Choice
          key={tag}
          type="checkbox"
          label={tag}
          checked={chosen.includes(tag)}
          onChange={() => toggle(tag)}
        />
      ))}
    </ChoiceGroup>
  );
}
