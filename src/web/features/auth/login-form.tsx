import { TextInput } from '@mantine/core';
import { useInputState } from '@mantine/hooks';
import type { ReactNode } from 'react';
import type { Credentials } from '#web/lib/api/session.ts';
import { ActionForm } from '#web/ui/action-form.tsx';
import { EmailField } from '#web/ui/email-field.tsx';

interface LoginFormProps {
  error: string | undefined;
  busy: boolean;
  onSubmit: (credentials: Credentials) => void;
}

export function LoginForm({ error, busy, onSubmit }: LoginFormProps): ReactNode {
  const [email, setEmail] = useInputState('');
  const [password, setPassword] = useInputState('');
  const login = {
    mutate: () => onSubmit({ email, password }),
    isPending: busy,
    error: error ? { message: error } : null,
  };

  return (
    <ActionForm action="Login" mutation={login}>
      <EmailField name="email" placeholder="Email address" value={email} onChange={setEmail} />
      <TextInput
        type="password"
        name="password"
        label="Password"
        placeholder="Password"
        autoComplete="current-password"
        required
        withAsterisk={false}
        value={password}
        onChange={setPassword}
      />
    </ActionForm>
  );
}
