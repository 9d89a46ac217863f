import { useMutation, useQueryClient } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Navigate, useLocation, useNavigate } from 'react-router';
import type { Credentials } from '#web/lib/api/session.ts';
import { api } from '#web/lib/api.ts';
import { usePageTitle } from '#web/lib/use-page-title.ts';
import { useProductName } from '#web/lib/use-session.ts';
import { LoneCard } from '#web/ui/lone-card.tsx';
import { CredentialsForm } from './credentials-form.tsx';
import { signIn } from './session.ts';

export function SetUpPage(): ReactNode {
  usePageTitle('Set-up');
  const queryClient = useQueryClient();
  const navigate = useNavigate();
  const productName = useProductName();
  // The token travels in the fragment, which reaches no log and no referrer.
  const token = useLocation().hash.slice(1);

  const setUp = useMutation({
    mutationFn: async (credentials: Credentials) => {
      await api.setUp({ token, ...credentials });
      // The link is spent by now. Should signing in fail, the guard leads to the login page.
      await signIn(queryClient, credentials).catch(console.warn);
    },
    onSuccess: () => navigate('/', { replace: true }),
    gcTime: 0,
  });

  if (!token) return <Navigate to="/login" replace />;
  return (
    <LoneCard
      title={`Set up ${productName}`}
      subtitle="Create the first administrator. This link works once."
    >
      <CredentialsForm
        submitLabel="Create administrator"
        passwordRule="At least 8 characters; 15 or more is better."
        error={setUp.error?.message}
        busy={setUp.isPending}
        onSubmit={setUp.mutate}
      />
    </LoneCard>
  );
}
