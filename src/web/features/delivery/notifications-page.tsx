import { Stack } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import type { Notifications } from '#shared/api/delivery.ts';
import { api } from '#web/lib/api.ts';
import { useSession } from '#web/lib/use-session.ts';
import { Card, CardBody } from '#web/ui/card.tsx';
import { Page } from '#web/ui/page.tsx';
import { Loaded } from '#web/ui/states.tsx';
import { DeliveryLog } from './delivery-log.tsx';
import { Explanation } from './explanation.tsx';
import { PreferencesForm } from './preferences-form.tsx';
import { carriesAlerts } from './wording.ts';

function whatToExpect({ available, ceiling }: Notifications['email']): string {
  if (!available)
    return 'This portal sends no email at present. Your choices are kept until an admin turns it on.';
  const above = carriesAlerts(ceiling)
    ? 'Anything above that arrives'
    : 'Alerts, and articles above that, arrive';
  return `Email carries up to TLP:${ceiling}. ${above} as a count and a link. An admin sets this ceiling.`;
}

export function NotificationsPage(): ReactNode {
  const address = useSession().data?.user?.email;
  const notifications = useQuery({ queryKey: ['delivery', 'notifications'], queryFn: api.notifications });
  return (
    <Page title="Notifications" subtitle={`What is sent to ${address}.`}>
      <Card>
        <Loaded query={notifications} loading="Loading your choices..." failed="Failed to load your choices.">
          {(saved) => (
            <CardBody>
              <Stack>
                <Explanation>{whatToExpect(saved.email)}</Explanation>
                <PreferencesForm saved={saved} />
              </Stack>
            </CardBody>
          )}
        </Loaded>
      </Card>
      <DeliveryLog scope="own" />
    </Page>
  );
}
