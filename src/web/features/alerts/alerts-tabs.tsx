import type { ReactNode } from 'react';
import { useLocation } from 'react-router';
import { Tab, Tabs } from '#web/ui/tabs.tsx';

const SCREENS = [
  { label: 'Incidents', to: '/alerts' },
  { label: 'Vulnerabilities', to: '/alerts/vulnerabilities' },
];

/** Joins the inbox and the vulnerabilities, which share one entry in the sidebar. */
export function AlertsTabs(): ReactNode {
  const { pathname } = useLocation();
  return (
    <Tabs label="Alerts">
      {SCREENS.map((screen) => (
        <Tab key={screen.to} {...screen} count={undefined} isCurrent={pathname === screen.to} />
      ))}
    </Tabs>
  );
}
