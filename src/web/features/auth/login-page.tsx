import { Button, Divider } from '@mantine/core';
import { useMutation, useQueryClient } from '@tanstack/react-query';
import { lazy, type ReactNode, Suspense } from 'react';
import { Navigate } from 'react-router';
import type { Credentials } from '#web/lib/api/session.ts';
import { api } from '#web/lib/api.ts';
import { useAddressState } from '#web/lib/use-address-state.ts';
import { usePageTitle } from '#web/lib/use-page-title.ts';
import { useProductName, useSession } from '#web/lib/use-session.ts';
import { LoadingScreen, LoneCard } from '#web/ui/lone-card.tsx';
import { LoginForm } from './login-form.tsx';
import { signIn } from './session.ts';
import { describeEarlierFailure, describeSignInError } from './sign-in-errors.ts';

const SecondFactorStep = lazy(async () => ({
  default: (await import('./second-factor-step.tsx')).SecondFactorStep,
}));

export function LoginPage(): ReactNode {
  usePageTitle('Login');
  const queryClient = useQueryClient();
  const session = useSession();
  const productName = useProductName();
  const [parameters, change] = useAddressState();
  const login = useMutation({
    mutationFn: (credentials: Credentials) => signIn(queryClient, credentials),
    onSuccess: (outcome) => {
      if (outcome === 'second-factor') change({ step: outcome, sso: undefined });
    },
    onError: (error) => console.warn(describeSignInError(error).logged),
    // The cache would otherwise hold the password for minutes.
    gcTime: 0,
  });

  function startAgain(expired: boolean): void {
    login.reset();
    change({ step: expired ? 'expired' : undefined });
  }

  if (session.isPending) return <LoadingScreen />;
  if (session.data?.user) return <Navigate to="/" replace />;
  if (parameters.get('step') === 'second-factor') {
    return (
      <Suspense fallback={<LoadingScreen />}>
        <SecondFactorStep onLeave={startAgain} />
      </Suspense>
    );
  }

  const error = login.isIdle ? session.error : login.error;
  const earlierFailure = login.isIdle ? describeEarlierFailure(parameters) : undefined;
  const singleSignOn = session.data?.singleSignOn;
  return (
    <LoneCard title={productName} subtitle="Welcome - Please log in">
      <LoginForm
        error={error ? describeSignInError(error).shown : earlierFailure}
        busy={login.isPending}
        onSubmit={login.mutate}
      />
      {singleSignOn && (
        <>
          <Divider label="or" my="sm" />
          <Button component="a" href={api.singleSignOnAddress} variant="default" fullWidth>
            Log in with {singleSignOn.label}
          </Button>
        </>
      )}
    </LoneCard>
  );
}
