import { Group, Popover, TextInput } from '@mantine/core';
import { useDisclosure, useInputState } from '@mantine/hooks';
import { IconX } from '@tabler/icons-react';
import type { UseQueryResult } from '@tanstack/react-query';
import { type ComponentProps, type ReactNode, useDeferredValue, useId } from 'react';
import type { FilterOption } from '#shared/api/feeds.ts';
import { cut } from '#shared/text.ts';
import { textFilter } from '#shared/text-filter.ts';
import { formatCount } from '#web/lib/format.ts';
import { SmallButton } from '#web/ui/buttons.tsx';
import { Choice, ChoiceGroup } from '#web/ui/choices.tsx';
import { FilterButton } from '#web/ui/filters.tsx';
import classes from './feeds.module.css';

/**
 * One feed's options keep the server's order; several feeds' are added up and sorted by name.
 * A choice from an old address is listed even if no item has it, so that it can be seen and changed.
 */
function mergeOptions(lists: FilterOption[][], chosen: string | undefined): FilterOption[] {
  const counts = new Map<string, number>();
  for (const { value, count } of lists.flat()) counts.set(value, (counts.get(value) ?? 0) + count);

  const options = [...counts].map(([value, count]) => ({ value, count }));
  if (lists.length > 1) options.sort((a, b) => a.value.localeCompare(b.value, 'en'));
  return chosen && !counts.has(chosen) ? [{ value: chosen, count: 0 }, ...options] : options;
}

/** A longer list than this gets a box that narrows it. */
const SHORT_LIST = 12;

interface OptionListProps {
  legend: string;
  queries: UseQueryResult<FilterOption[]>[];
  /** Undefined stands for All. */
  chosen: string | undefined;
  onChoose: (value: string | undefined) => void;
  labelOf?: (value: string) => string;
}

export function OptionList({
  legend,
  queries,
  chosen,
  onChoose,
  labelOf = String,
}: OptionListProps): ReactNode {
  const name = useId();
  const [typed, setTyped] = useInputState('');
  const wanted = useDeferredValue(typed).trim();
  const hasWanted = textFilter(wanted);

  const options = mergeOptions(
    queries.map(({ data = [] }) => data),
    chosen,
  ).map((option) => ({ ...option, label: labelOf(option.value) }));
  const shown = options.filter(({ value, label }) => hasWanted([label, value]));

  return (
    <div className={classes.frame}>
      <ChoiceGroup role="radiogroup" legend={legend}>
        {options.length > SHORT_LIST && (
          <TextInput
            size="xs"
            w="100%"
            mb={6}
            aria-label={`Narrow the ${legend.toLowerCase()} list`}
            placeholder={`Type to narrow ${formatCount(options.length)} choices`}
            value={typed}
            onChange={setTyped}
          />
        )}
        <div className={classes.list}>
          <div className={classes.option}>
            <Choice
              type="radio"
              name={name}
              label="All"
              checked={!chosen}
              onChange={() => onChoose(undefined)}
            />
          </div>
          {shown.map(({ value, label, count }) => (
            <div key={value} className={classes.option}>
              <Choice
                type="radio"
                name={name}
                value={value}
                label={label}
                checked={value === chosen}
                onChange={() => onChoose(value)}
              />
              <small>{formatCount(count)}</small>
            </div>
          ))}
          {wanted && shown.length === 0 && <small role="status">Nothing matches.</small>}
          {queries.some(({ isPending }) => isPending) && <small role="status">Loading choices...</small>}
          {queries.some(({ isError }) => isError) && <small role="alert">Failed to load the choices.</small>}
        </div>
      </ChoiceGroup>
    </div>
  );
}

const LABEL_LENGTH = 24;

/** Says what a feed is narrowed to while its filter is closed, and clears that in one step. */
export function ChosenFilter({ label, onClear }: { label: string; onClear: () => void }): ReactNode {
  return (
    <SmallButton
      c="var(--wf-accent)"
      title={`Clear this filter: ${label}`}
      rightSection={<IconX size={14} role="img" aria-label="(clear)" />}
      onClick={onClear}
    >
      Only&nbsp;<bdi>{cut(label, LABEL_LENGTH)}</bdi>
    </SmallButton>
  );
}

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
