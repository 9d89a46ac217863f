import { Paper, Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { TLP_LEVELS, type Tlp } from '#shared/tlp.ts';
import { Choice, ChoiceGroup } from '#web/ui/choices.tsx';
import { carriesAlerts } from './wording.ts';

interface CeilingFieldProps {
  ceiling: Tlp;
  isEmail: boolean;
  onChange: (ceiling: Tlp) => void;
}

/** Shows the consequence beside the choice, since the default keeps every alert's text back. */
export function CeilingField({ ceiling, isEmail, onChange }: CeilingFieldProps): ReactNode {
  const inFull = carriesAlerts(ceiling);
  return (
    <Stack gap={6}>
      <ChoiceGroup legend="TLP ceiling" role="radiogroup">
        {TLP_LEVELS.map((level) => (
          <Choice
            key={level}
            type="radio"
            name="ceiling"
            label={level}
            checked={level === ceiling}
            onChange={() => onChange(level)}
          />
        ))}
      </ChoiceGroup>
      <Paper withBorder p="sm" role="status">
        <Text size="sm" fw={600}>
          {inFull ? 'Alerts leave the portal in full.' : 'Alerts arrive as a count and a link only.'}
        </Text>
        <Text fz={13} c="dimmed">
          {inFull
            ? 'They name your sites, suppliers, products and travellers. Whoever reads or runs this channel sees them.'
            : 'Alerts count as TLP:AMBER, so a message says only "3 new alerts". Choose AMBER to send their titles and reasons.'}
          {isEmail && ' Articles and the Daily Brief keep to the same ceiling.'}
        </Text>
      </Paper>
    </Stack>
  );
}
