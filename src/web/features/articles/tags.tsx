import type { ReactNode } from 'react';
import { Choice, ChoiceGroup } from '#web/ui/choices.tsx';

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
