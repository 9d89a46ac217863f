import type { ReactNode } from 'react';
import { Card } from './card.tsx';
import { ScreenTabs } from './tabs.tsx';

const SCREENS = [
  { label: 'Intake', to: '/intake' },
  { label: 'Indicators', to: '/indicators' },
];

export function ExchangeTabs(): ReactNode {
  return (
    <Card>
      <ScreenTabs label="Exchange" screens={SCREENS} />
    </Card>
  );
}
