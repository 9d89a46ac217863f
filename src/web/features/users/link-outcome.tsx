import { Button, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import type { IssuedLink } from '#shared/api/accounts.ts';
import { writtenUtc } from '#shared/written-dates.ts';
import { ShownOnce } from '#web/ui/shown-once.tsx';
import { InlineError } from '#web/ui/states.tsx';

interface LinkOutcomeProps {
  email: string;
  issued: IssuedLink;
  onDone: () => void;
}

/** Says that a one-time link was mailed, or hands it to the admin to pass on. */
export function LinkOutcome({ email, issued, onDone }: LinkOutcomeProps): ReactNode {
  const validity = `It works once, until ${writtenUtc(issued.expiresAt)}.`;
  if (!issued.link) {
    return (
      <>
        <Text size="sm">
          The link has been mailed to {email}. {validity}
        </Text>
        <Button ml="auto" onClick={onDone} autoFocus>
          Done
        </Button>
      </>
    );
  }
  return (
    <>
      {issued.mailError && <InlineError message={`The link could not be mailed. ${issued.mailError}`} />}
      <ShownOnce secret={issued.link} onDone={onDone}>
        Pass this link to {email} privately: whoever opens it chooses the password. {validity}
      </ShownOnce>
    </>
  );
}
