import { Stack } from '@mantine/core';
import { useQuery, useQueryClient } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Navigate, useLocation, useNavigate } from 'react-router';
import type { LinkDetails } from '#shared/api/accounts.ts';
import { isUnanswered } from '#web/lib/api/request.ts';
import { api } from '#web/lib/api.ts';
import { ProbablyDone, useOnceOnly } from '#web/lib/forms/use-action.ts';
import { useForm } from '#web/lib/forms/use-form.ts';
import { usePageTitle, useProductName } from '#web/lib/session.ts';
import { LinkButton } from '#web/ui/buttons.tsx';
import { NewPasswordField } from '#web/ui/credential-fields.tsx';
import { ActionForm, EmailField } from '#web/ui/form.tsx';
import { LoadingScreen, LoneCard } from '#web/ui/lone-card.tsx';
import { Failure, InlineError } from '#web/ui/states.tsx';
import { signIn, signOut } from './session.ts';

function SpentLink({ reason }: { reason: string }): ReactNode {
  return (
    <LoneCard title="This Link Can't Be Used">
      <Stack>
        <InlineError message={reason} />
        <LinkButton to="/login" variant="default">
          Go to the login page
        </LinkButton>
      </Stack>
    </LoneCard>
  );
}

function PasswordChoice({ token, email, purpose }: LinkDetails & { token: string }): ReactNode {
  const queryClient = useQueryClient();
  const navigate = useNavigate();
  const productName = useProductName();
  const onceOnly = useOnceOnly(
    'An earlier attempt got no reply, but has probably used this link. Log in with the password that you chose then.',
  );
  const choose = useForm({
    initial: { password: '' },
    send: async ({ password }) => {
      await onceOnly(api.choosePassword({ token, password }));
      // Someone else may have been signed in here.
      await signOut(queryClient);
      // The link has now been used. If signing in fails, `Guard` redirects to the login page.
      return signIn(queryClient, { email, password }).catch(console.warn);
    },
    onSaved: (outcome) =>
      navigate(outcome === 'second-factor' ? '/login?step=second-factor' : '/', { replace: true }),
    warns: false,
  });

  if (choose.error instanceof ProbablyDone) return <SpentLink reason={choose.error.message} />;
  const isNew = purpose === 'invitation';
  return (
    <LoneCard
      title={isNew ? `Join ${productName}` : 'Reset Your Password'}
      subtitle="Choose a password. This link works once."
    >
      <ActionForm action={isNew ? 'Create account' : 'Save password'} mutation={choose}>
        <EmailField readOnly value={email} />
        <NewPasswordField autoFocus {...choose.field('password')} />
      </ActionForm>
    </LoneCard>
  );
}

/** Where an invitation or a password reset leads. The token is in the fragment, which reaches no log. */
export function LinkPage(): ReactNode {
  usePageTitle('Choose a Password');
  const token = useLocation().hash.slice(1);
  const link = useQuery({
    queryKey: ['link', token],
    queryFn: () => api.linkDetails(token),
    enabled: token !== '',
    staleTime: Number.POSITIVE_INFINITY,
  });

  if (!token) return <Navigate to="/login" replace />;
  if (link.isPending) return <LoadingScreen />;
  if (link.data) return <PasswordChoice token={token} {...link.data} />;
  if (isUnanswered(link.error)) {
    return (
      <LoneCard title="The Portal Is Unavailable" subtitle="Your link could not be checked.">
        <Failure message={link.error.message} onRetry={() => link.refetch()} />
      </LoneCard>
    );
  }
  return <SpentLink reason={link.error.message} />;
}

export function SetUpPage(): ReactNode {
  usePageTitle('Set Up');
  const queryClient = useQueryClient();
  const navigate = useNavigate();
  const productName = useProductName();
  // The token travels in the fragment, which reaches no log and no referrer.
  const token = useLocation().hash.slice(1);

  const setUp = useForm({
    initial: { email: '', password: '' },
    labels: { email: 'Email address' },
    send: async (credentials) => {
      await api.setUp({ token, ...credentials });
      // The link has now been used. If signing in fails, `Guard` redirects to the login page.
      await signIn(queryClient, credentials).catch(console.warn);
    },
    onSaved: () => navigate('/', { replace: true }),
    warns: false,
  });

  if (!token) return <Navigate to="/login" replace />;
  return (
    <LoneCard
      title={`Set Up ${productName}`}
      subtitle="Create the first administrator. This link works once."
    >
      <ActionForm action="Create administrator" mutation={setUp}>
        <EmailField autoFocus {...setUp.field('email')} />
        <NewPasswordField label="Password" {...setUp.field('password')} />
      </ActionForm>
    </LoneCard>
  );
}
