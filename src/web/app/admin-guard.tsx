import type { ReactNode } from 'react';
import { Outlet } from 'react-router';
import { useIsAdmin } from '#web/lib/use-session.ts';
import { Card } from '#web/ui/card.tsx';
import { Page } from '#web/ui/page.tsx';
import { Empty } from '#web/ui/states.tsx';

/** Only explains. It is the server that refuses the admin routes to others. */
export function AdminGuard(): ReactNode {
  if (useIsAdmin()) return <Outlet />;
  return (
    <Page title="Admins Only">
      <Card>
        <Empty message="This page is for admins, and your account is not one.">
          <p>Ask an admin if something here needs changing.</p>
        </Empty>
      </Card>
    </Page>
  );
}
