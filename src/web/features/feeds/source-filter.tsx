import { Group, Popover } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import type { ComponentProps, ReactNode } from 'react';
import { FilterButton } from '#web/ui/filter-button.tsx';
import { ChosenFilter } from './chosen-filter.tsx';
import { OptionList } from './option-list.tsx';

export function SourceFilter(list: Omit<ComponentProps<typeof OptionList>, 'legend'>): ReactNode {
  const [open, dropdown] = useDisclosure();
  return (
    <Group gap="xs">
      {list.chosen && !open && <ChosenFilter label={list.chosen} onClear={() => list.onChoose(undefined)} />}
      <Popover
        opened={open}
        onDismiss={dropdown.close}
        position="bottom-end"
        width={290}
        shadow="md"
        withinPortal={false}
        floatingStrategy="fixed"
        trapFocus
        returnFocus
      >
        <Popover.Target>
          <FilterButton active={Boolean(list.chosen)} onClick={dropdown.toggle} />
        </Popover.Target>
        <Popover.Dropdown>
          <OptionList legend="Source" {...list} />
        </Popover.Dropdown>
      </Popover>
    </Group>
  );
}
