import { useInputState } from '@mantine/hooks';
import { useMutation, useQueryClient } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Navigate, useLocation, useNavigate } from 'react-router';
import { api } from '#web/lib/api.ts';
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
  const [email, setEmail] = useInputState('');
  const [password, setPassword] = useInputState('');

  const setUp = useMutation({
    mutationFn: async () => {
      await api.setUp({ token, email, password });
      // The link is spent by now. Should signing in fail, the guard leads to the login page.
      await signIn(queryClient, { email, password }).catch(console.warn);
    },
    onSuccess: () => navigate('/', { replace: true }),
    gcTime: 0,
  });

  if (!token) return <Navigate to="/login" replace />;
  return (
    <LoneCard
      title={`Set Up ${productName}`}
      subtitle="Create the first administrator. This link works once."
    >
      <ActionForm action="Create administrator" mutation={setUp}>
        <EmailField autoFocus value={email} onChange={setEmail} />
        <NewPasswordField label="Password" value={password} onChange={setPassword} />
      </ActionForm>
    </LoneCard>
  );
}
