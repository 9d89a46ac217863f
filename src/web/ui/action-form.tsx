import { Button, Group, Stack } from '@mantine/core';
import type { ReactNode } from 'react';
import { BusyButton } from './busy-button.tsx';
import { Form, FormError, type Submission } from './form.tsx';

interface ActionFormProps {
  /** The label of the button that submits. Without one there is nothing to submit yet. */
  action: string | undefined;
  mutation: Submission;
  /** Makes the button red, and starts the keyboard on Cancel. */
  destroys?: boolean;
  /** A second way to submit, beside the first. */
  alternative?: ReactNode;
  /** Without it, the one button takes the whole width. */
  onCancel?: () => void;
  children: ReactNode;
}

/** A few fields, why they were refused, and their buttons. */
export function ActionForm({
  action,
  mutation,
  destroys,
  alternative,
  onCancel,
  children,
}: ActionFormProps): ReactNode {
  return (
    <Form form={mutation} onSubmit={() => action && mutation.mutate()}>
      <Stack gap="sm">
        {children}
        <Stack gap="sm" data-form-foot>
          <FormError form={mutation} />
          <Group justify="flex-end" gap="xs" mt={onCancel ? 0 : 4}>
            {onCancel && (
              <Button variant="default" onClick={onCancel} data-autofocus={destroys || undefined}>
                Cancel
              </Button>
            )}
            {alternative}
            {action && (
              <BusyButton
                type="submit"
                color={destroys ? 'red' : undefined}
                fullWidth={!onCancel}
                busy={mutation.isPending}
              >
                {action}
              </BusyButton>
            )}
          </Group>
        </Stack>
      </Stack>
    </Form>
  );
}
