import type { ReactNode } from 'react';
import { FLAWS_ADDRESS } from '#shared/flaws.ts';
import { ScreenTabs } from '#web/ui/tabs.tsx';

const SCREENS = [
  { label: 'Incidents', to: '/alerts' },
  { label: 'Vulnerabilities', to: FLAWS_ADDRESS },
];

export function AlertsTabs(): ReactNode {
  return <ScreenTabs label="Alerts" screens={SCREENS} />;
}
