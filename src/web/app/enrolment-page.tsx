import { Center } from '@mantine/core';
import { Notifications } from '@mantine/notifications';
import { useQueryClient } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { RequiredEnrolment } from '#web/features/account/enrolment.tsx';
import { LogOutButton } from '#web/features/auth/profile-card.tsx';
import { usePageTitle } from '#web/lib/session.ts';
import { LoneCard } from '#web/ui/lone-card.tsx';

const TITLE = 'Set Up a Second Factor';

/** Shown instead of every screen until the user has set up the required second factor. */
export function EnrolmentPage(): ReactNode {
  usePageTitle(TITLE);
  const queryClient = useQueryClient();
  return (
    <LoneCard title={TITLE} subtitle="An admin requires every user to have one.">
      <RequiredEnrolment onDone={() => queryClient.invalidateQueries()} />
      <Center mt="lg">
        <LogOutButton />
      </Center>
      <Notifications withinPortal={false} />
    </LoneCard>
  );
}
