import { Input } from '@mantine/core';
import type { ReactNode } from 'react';
import { type AlertFilter, FILTER_LABELS } from '#shared/alert-filter.ts';
import type { SeverityLevel } from '#shared/feeds/events.ts';
import { titleCase } from '#shared/text.ts';
import { WATCH_COLLECTIONS } from '#shared/watches/kinds.ts';
import { Checkbox, ChoiceGroup, RadioGroup } from '#web/ui/choices.tsx';
import { CountriesInput } from '#web/ui/countries-input.tsx';

type Filter<Level> = Omit<AlertFilter, 'lowestLevel'> & { lowestLevel: Level };

interface FilterFieldsProps<Level> {
  levels: readonly Level[];
  form: {
    values: Filter<Level>;
    change: (changes: Partial<Filter<Level>>) => void;
    errorOf: (path: string) => string | undefined;
  };
}

/** Which alerts a person, a channel or an escalation chain gets. */
export function FilterFields<Level extends SeverityLevel>({
  levels,
  form: { values, change, errorOf },
}: FilterFieldsProps<Level>): ReactNode {
  const { watchKinds, lowestLevel, countries } = values;
  const kindsError = errorOf('watchKinds');
  return (
    <>
      <div>
        <ChoiceGroup legend={FILTER_LABELS.watchKinds}>
          {WATCH_COLLECTIONS.map((kind) => (
            <Checkbox
              key={kind}
              label={titleCase(kind)}
              value={watchKinds.includes(kind)}
              onChange={(isOn) =>
                change({
                  watchKinds: WATCH_COLLECTIONS.filter((each) =>
                    each === kind ? isOn : watchKinds.includes(each),
                  ),
                })
              }
            />
          ))}
        </ChoiceGroup>
        {kindsError && <Input.Error role="alert">{kindsError}</Input.Error>}
      </div>
      <RadioGroup
        legend={FILTER_LABELS.lowestLevel}
        options={levels.map((value) => ({ value, label: titleCase(value) }))}
        value={lowestLevel}
        onChange={(chosen) => change({ lowestLevel: chosen })}
      />
      <CountriesInput
        label={FILTER_LABELS.countries}
        description="Limits alerts on sites, trips and watched countries. The others have no country."
        placeholder={countries.length === 0 ? 'All countries' : undefined}
        maw="40rem"
        error={errorOf('countries')}
        value={countries}
        onChange={(chosen) => change({ countries: chosen })}
      />
    </>
  );
}
