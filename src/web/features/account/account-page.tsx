import { SimpleGrid } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useSession } from '#web/lib/use-session.ts';
import { Page } from '#web/ui/page.tsx';
import { Loaded } from '#web/ui/states.tsx';
import { PasswordCard } from './password-card.tsx';
import { ownAccountQuery } from './queries.ts';
import { SecondFactorCard } from './second-factor-card.tsx';
import { SignInsCard } from './sign-ins-card.tsx';
import { TokensCard } from './tokens-card.tsx';

export function AccountPage(): ReactNode {
  const user = useSession().data?.user;
  const account = useQuery(ownAccountQuery);
  if (!user) return null;

  const isAdmin = user.role === 'admin';
  return (
    <Page title="Your Account" subtitle={`Signed in as ${user.email}${isAdmin ? ', an admin' : ''}.`}>
      <Loaded query={account} loading="Loading your account..." failed="Failed to load your account.">
        {(own) => (
          <SimpleGrid cols={{ base: 1, md: 2 }}>
            <PasswordCard hasPassword={own.hasPassword} />
            <SecondFactorCard account={own} />
          </SimpleGrid>
        )}
      </Loaded>
      <SignInsCard />
      <TokensCard isAdmin={isAdmin} />
    </Page>
  );
}
