import { useQueryClient } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Navigate, useLocation, useNavigate } from 'react-router';
import { api } from '#web/lib/api.ts';
import { useForm } from '#web/lib/forms/use-form.ts';
import { usePageTitle } from '#web/lib/use-page-title.ts';
import { useProductName } from '#web/lib/use-session.ts';
import { ActionForm } from '#web/ui/action-form.tsx';
import { NewPasswordField } from '#web/ui/credential-fields.tsx';
import { EmailField } from '#web/ui/email-field.tsx';
import { LoneCard } from '#web/ui/lone-card.tsx';
import { signIn } from './session.ts';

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
      // The link is spent by now. Should signing in fail, the guard leads to the login page.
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
