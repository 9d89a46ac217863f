import { Button, Divider, Text } from '@mantine/core';
import { useQueryClient } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Navigate } from 'react-router';
import { useAddressState } from '#web/lib/address.ts';
import { api } from '#web/lib/api.ts';
import { useForm } from '#web/lib/forms/use-form.ts';
import { signInToEnd, usePageTitle } from '#web/lib/session.ts';
import { ActionForm, EmailField, RequiredInput } from '#web/ui/form.tsx';
import { lazyPart } from '#web/ui/lazy-part.tsx';
import { LoadingScreen, LoneCard } from '#web/ui/lone-card.tsx';
import { InlineError } from '#web/ui/states.tsx';
import { landingPage } from './arrival.ts';
import { SessionCheck } from './guard.tsx';
import { signIn, useWatchedSession } from './session.ts';
import { describeEarlierFailure, describeSignInError } from './sign-in-errors.ts';

const SecondFactorStep = lazyPart(async () => (await import('./second-factor-step.tsx')).SecondFactorStep, {
  name: 'The next step',
  loading: <LoadingScreen />,
  frame: (failure) => <LoneCard title="Second Factor">{failure}</LoneCard>,
});

function LoginForm(): ReactNode {
  const queryClient = useQueryClient();
  const [parameters, change] = useAddressState();
  const form = useForm({
    initial: { email: '', password: '' },
    send: (credentials) =>
      signIn(queryClient, credentials).catch((error: unknown) => {
        const { logged, shown } = describeSignInError(error);
        console.warn(logged);
        throw new Error(shown);
      }),
    onSaved: (outcome) => outcome === 'second-factor' && change({ step: outcome, sso: undefined }),
    warns: false,
  });
  const earlier = form.variables ? undefined : describeEarlierFailure(parameters);

  return (
    <ActionForm action="Login" mutation={form}>
      <EmailField name="email" placeholder="Email address" {...form.field('email')} />
      <RequiredInput
        type="password"
        name="password"
        label="Password"
        placeholder="Password"
        autoComplete="current-password"
        {...form.field('password')}
      />
      {earlier && <InlineError message={earlier} />}
    </ActionForm>
  );
}

export function LoginPage(): ReactNode {
  usePageTitle('Login');
  const session = useWatchedSession();
  const [parameters, change] = useAddressState();

  if (!session.data) return <SessionCheck session={session} />;
  const { user, productName, singleSignOn } = session.data;
  if (user) return <Navigate to={landingPage()} replace />;
  if (parameters.get('step') === 'second-factor') {
    return <SecondFactorStep onLeave={(expired) => change({ step: expired ? 'expired' : undefined })} />;
  }

  return (
    <LoneCard title={productName} subtitle="Welcome - Please log in">
      {session.isError && signInToEnd() && (
        <Text role="status" size="sm" mb="sm">
          You are logged out here. The server can't be reached, so the session will be ended when it is back.
        </Text>
      )}
      <LoginForm />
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
