import { Button, type ElementProps } from '@mantine/core';
import { IconFilter, IconFilterFilled } from '@tabler/icons-react';
import type { ReactNode, Ref } from 'react';

interface FilterButtonProps extends ElementProps<'button', 'color'> {
  /** Whether any filter differs from its default. */
  active: boolean;
  ref?: Ref<HTMLButtonElement>;
}

export function FilterButton({ active, ...button }: FilterButtonProps): ReactNode {
  const icon = active ? (
    <IconFilterFilled size={16} color="var(--wf-accent)" aria-hidden />
  ) : (
    <IconFilter size={16} aria-hidden />
  );
  return (
    <Button variant="default" leftSection={icon} {...button}>
      Filter
    </Button>
  );
}
