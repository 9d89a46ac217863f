import type { ReactNode } from 'react';
import { useMayWrite } from '#web/lib/session.ts';
import { Card } from '#web/ui/card.tsx';
import { ScreenTabs } from '#web/ui/tabs.tsx';
import { MAILING_LIST_ADDRESS } from './issue/mail-state.ts';

const SCREENS = [
  { label: 'Issues', to: '/briefs' },
  { label: 'Draft', to: '/briefs/draft' },
  { label: 'Daily Brief', to: '/brief' },
  { label: 'Mailing list', to: MAILING_LIST_ADDRESS },
];

/** The reader role has only the first screen. */
export function BriefTabs(): ReactNode {
  if (!useMayWrite()) return null;
  return (
    <Card>
      <ScreenTabs label="Briefs" screens={SCREENS} />
    </Card>
  );
}
