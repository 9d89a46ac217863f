import { TextInput, type TextInputProps } from '@mantine/core';
import type { ReactNode } from 'react';

export function EmailField(input: TextInputProps): ReactNode {
  return (
    <TextInput
      type="email"
      label="Email address"
      autoComplete="username"
      required
      withAsterisk={false}
      {...input}
    />
  );
}
