import { TextInput } from '@mantine/core';
import { useInputState } from '@mantine/hooks';
import type { UseQueryResult } from '@tanstack/react-query';
import { type ReactNode, useDeferredValue, useId } from 'react';
import type { FilterOption } from '#shared/api/feeds.ts';
import { textFilter } from '#shared/text-filter.ts';
import { formatCount } from '#web/lib/format.ts';
import { Choice, ChoiceGroup } from '#web/ui/choices.tsx';
import { mergeOptions } from './merge-options.ts';
import classes from './option-list.module.css';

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
