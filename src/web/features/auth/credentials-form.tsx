import { Button, Stack, TextInput } from '@mantine/core';
import { useInputState } from '@mantine/hooks';
import type { ReactNode, SubmitEvent } from 'react';
import type { Credentials } from '#web/lib/api/session.ts';
import { InlineError } from '#web/ui/states.tsx';

interface CredentialsFormProps {
  submitLabel: string;
  /** Given when the password is being chosen rather than entered. */
  passwordRule?: string;
  error: string | undefined;
  busy: boolean;
  onSubmit: (credentials: Credentials) => void;
}

export function CredentialsForm({
  submitLabel,
  passwordRule,
  error,
  busy,
  onSubmit,
}: CredentialsFormProps): ReactNode {
  const [email, setEmail] = useInputState('');
  const [password, setPassword] = useInputState('');

  function submit(event: SubmitEvent): void {
    event.preventDefault();
    onSubmit({ email, password });
  }

  return (
    <form onSubmit={submit}>
      <Stack>
        <TextInput
          type="email"
          name="email"
          label="Email address"
          placeholder="Email address"
          autoComplete="username"
          required
          withAsterisk={false}
          value={email}
          onChange={setEmail}
        />
        <TextInput
          type="password"
          name="password"
          label="Password"
          placeholder="Password"
          description={passwordRule}
          autoComplete={passwordRule ? 'new-password' : 'current-password'}
          required
          withAsterisk={false}
          value={password}
          onChange={setPassword}
        />
        {error && <InlineError message={error} />}
        <Button type="submit" mt={4} loading={busy}>
          {submitLabel}
        </Button>
      </Stack>
    </form>
  );
}
