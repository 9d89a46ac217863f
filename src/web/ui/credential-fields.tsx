import { PasswordInput, type PasswordInputProps, type TextInputProps } from '@mantine/core';
import type { ReactNode } from 'react';
import { RequiredInput } from './form.tsx';

export function CurrentPasswordField(input: TextInputProps): ReactNode {
  return (
    <RequiredInput type="password" label="Current password" autoComplete="current-password" {...input} />
  );
}

/** It can be revealed, so it need not be typed twice. */
export function NewPasswordField(input: PasswordInputProps): ReactNode {
  return (
    <PasswordInput
      label="New password"
      description="At least 8 characters; 15 or more is better. Common passwords are refused."
      autoComplete="new-password"
      visibilityToggleButtonProps={{ 'aria-label': 'Show what is typed', 'aria-hidden': false, tabIndex: 0 }}
      required
      withAsterisk={false}
      {...input}
    />
  );
}

export function CodeField(input: TextInputProps): ReactNode {
  return (
    <RequiredInput
      label="Code"
      description="The six digits from your authenticator app, or a recovery code."
      autoComplete="one-time-code"
      autoCapitalize="none"
      spellCheck={false}
      {...input}
    />
  );
}
