import { useMutation, useQueryClient } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Navigate } from 'react-router';
import type { Credentials } from '#web/lib/api/session.ts';
import { usePageTitle } from '#web/lib/use-page-title.ts';
import { useProductName, useSession } from '#web/lib/use-session.ts';
import { LoadingScreen, LoneCard } from '#web/ui/lone-card.tsx';
import { CredentialsForm } from './credentials-form.tsx';
import { signIn } from './session.ts';
import { describeSignInError } from './sign-in-errors.ts';

export function LoginPage(): ReactNode {
  usePageTitle('Login');
  const queryClient = useQueryClient();
  const session = useSession();
  const productName = useProductName();
  const login = useMutation({
    mutationFn: (credentials: Credentials) => signIn(queryClient, credentials),
    onError: (error) => console.warn(describeSignInError(error).logged),
    // The cache would otherwise hold the password for minutes.
    gcTime: 0,
  });

  if (session.isPending) return <LoadingScreen />;
  if (session.data?.user) return <Navigate to="/" replace />;

  const error = login.isIdle ? session.error : login.error;
  return (
    <LoneCard title={productName} subtitle="Welcome - Please log in">
      <CredentialsForm
        submitLabel="Login"
        error={error ? describeSignInError(error).shown : undefined}
        busy={login.isPending}
        onSubmit={login.mutate}
      />
    </LoneCard>
  );
}
