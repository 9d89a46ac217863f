import type { ReactNode } from 'react';
import { useLocation } from 'react-router';
import { useMayWrite } from '#web/lib/session.ts';
import { Card } from '#web/ui/card.tsx';
import { Tab, Tabs } from '#web/ui/tabs.tsx';
import { MAILING_LIST_ADDRESS } from './issue/mail-state.ts';

const SCREENS = [
  { label: 'Issues', to: '/briefs' },
  { label: 'Draft', to: '/briefs/draft' },
  { label: 'Daily Brief', to: '/brief' },
  { label: 'Mailing list', to: MAILING_LIST_ADDRESS },
];

/** Joins the screens that share one entry in the sidebar. The reader role has only the first. */
export function BriefTabs(): ReactNode {
  const { pathname } = useLocation();
  if (!useMayWrite()) return null;
  return (
    <Card>
      <Tabs label="Briefs">
        {SCREENS.map((screen) => (
          <Tab key={screen.to} {...screen} count={undefined} isCurrent={pathname === screen.to} />
        ))}
      </Tabs>
    </Card>
  );
}
