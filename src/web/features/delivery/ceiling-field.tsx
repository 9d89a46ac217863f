import { Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { TLP_LEVELS, type Tlp } from '#shared/tlp.ts';
import { RadioGroup } from '#web/ui/radio-group.tsx';
import { Explanation } from './explanation.tsx';
import { carriesAlerts } from './wording.ts';

const CEILINGS = TLP_LEVELS.map((value) => ({ value, label: value }));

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
      <RadioGroup legend="TLP ceiling" options={CEILINGS} value={ceiling} onChange={onChange} />
      <Explanation>
        <Text inherit fw={600}>
          {inFull ? 'Alerts leave the portal in full.' : 'Alerts arrive as a count and a link only.'}
        </Text>
        <Text inherit>
          {inFull
            ? 'They name your sites, suppliers, products and travellers. Whoever reads or runs this channel sees them.'
            : 'Alerts count as TLP:AMBER, so a message says only "3 new alerts". Choose AMBER to send their titles and reasons.'}
          {isEmail && ' Articles and the Daily Brief keep to the same ceiling.'}
        </Text>
      </Explanation>
    </Stack>
  );
}
