import { Box, Group, Select, Text, Tooltip } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { useNavigate } from 'react-router';
import { countryName } from '#shared/countries/countries.ts';
import { ADVICE } from '#shared/feeds/kinds.ts';
import { useAddressState } from '#web/lib/address.ts';
import { api } from '#web/lib/api.ts';
import { COUNTRY_OPTIONS, countriesMatching } from '#web/lib/country-names.ts';
import { Card } from '#web/ui/card.tsx';
import { Picker } from '#web/ui/choices.tsx';
import { useBaseMapFile } from '#web/ui/map/base-map-files.ts';
import { Loaded } from '#web/ui/states.tsx';
import classes from './advice.module.css';
import { GOVERNMENTS, LEVEL_NAMES, LevelChip, strictestLevels } from './advice.tsx';

const STRICTEST = { value: '', label: 'Strictest of the four' };
const NO_ADVICE = 'No advice collected';

interface WorldProps {
  levels: Map<string, number>;
  onOpen: (code: string) => void;
}

/** Not operable by keyboard: the country picker above it opens the same pages. */
function World({ levels, onOpen }: WorldProps): ReactNode {
  const shapes = useBaseMapFile('shapes') ?? [];
  const [pointed, setPointed] = useState('');
  const dotsLast = shapes.toSorted((one, other) => Number('dot' in one) - Number('dot' in other));
  const caption = `${countryName(pointed)}: ${LEVEL_NAMES[levels.get(pointed) ?? 0] ?? NO_ADVICE}`;

  return (
    <Tooltip.Floating label={pointed && caption} disabled={!pointed} withinPortal={false}>
      <Box p="xs">
        <svg
          className={classes.world}
          viewBox="-2000 -1090 4000 1830"
          role="img"
          aria-label="World map, coloured by advice level"
        >
          {dotsLast.map(({ code, path, dot }) => (
            <g
              key={code}
              className={classes.level}
              data-country={code}
              data-level={levels.get(code)}
              onPointerEnter={() => setPointed(code)}
              onPointerLeave={() => setPointed('')}
              onClick={() => onOpen(code)}
              aria-hidden
            >
              {dot ? <circle cx={dot[0]} cy={dot[1]} r={11} /> : <path d={path} />}
            </g>
          ))}
        </svg>
      </Box>
    </Tooltip.Floating>
  );
}

function Legend(): ReactNode {
  return (
    <ul className={classes.legend} aria-label="Legend">
      {Object.entries(LEVEL_NAMES).map(([level, name]) => (
        <li key={level}>
          <LevelChip level={Number(level)} />
          {name}
        </li>
      ))}
      <li>
        <LevelChip />
        {NO_ADVICE}
      </li>
      <Text component="li" inherit c="dimmed">
        Parts of a country may be under stricter advice.
      </Text>
    </ul>
  );
}

export function AdviceMap(): ReactNode {
  const navigate = useNavigate();
  const [parameters, change] = useAddressState();
  const adviser = GOVERNMENTS.find(({ value }) => value === parameters.get('adviser'))?.value;
  const advice = useQuery({ queryKey: ['feeds', ADVICE, 'levels'], queryFn: api.allAdvice });
  const open = (code: string): void => void navigate(`/countries/${code}`);

  const tools = (
    <Group gap="xs">
      <Picker
        aria-label="Whose advice"
        data={[STRICTEST, ...GOVERNMENTS]}
        value={adviser}
        onChange={(adviser) => change({ adviser })}
      />
      <Select
        aria-label="Open a country page"
        placeholder="Open a country page"
        searchable
        selectFirstOptionOnChange
        nothingFoundMessage="No such country"
        comboboxProps={{ keepMounted: false }}
        data={COUNTRY_OPTIONS}
        filter={({ search }) => countriesMatching(search)}
        onOptionSubmit={open}
      />
    </Group>
  );
  return (
    <Card title="Advice Levels" actions={tools}>
      <Loaded query={advice} what="advice levels">
        {({ items }) => {
          const chosen = items.filter(({ government }) => !adviser || government === adviser);
          return <World levels={strictestLevels(chosen)} onOpen={open} />;
        }}
      </Loaded>
      <Legend />
    </Card>
  );
}
