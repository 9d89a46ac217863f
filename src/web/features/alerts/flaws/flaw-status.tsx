import { useDisclosure } from '@mantine/hooks';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { ownersOf } from '#shared/flaws.ts';
import { flawsApi } from '#web/lib/api/flaws.ts';
import { SmallButton } from '#web/ui/buttons.tsx';
import { FlawDialog } from './flaw-dialog.tsx';
import { AdvisoryLink, dateOf, OverdueBadge, StateBadge } from './flaw-facts.tsx';
import classes from './flaws.module.css';

/** One line on what we are doing about a vulnerability, with the button that changes it. */
export function FlawStatus({ cve }: { cve: string }): ReactNode {
  const query = useQuery({ queryKey: ['alerts', 'flaw', cve], queryFn: () => flawsApi.find(cve) });
  const [isEdited, { open, close }] = useDisclosure();
  const flaw = query.data;

  if (!flaw) {
    return (
      <div className={classes.status}>
        {query.isError && (
          <>
            Failed to load its state. <SmallButton onClick={() => query.refetch()}>Try again</SmallButton>
          </>
        )}
      </div>
    );
  }
  return (
    <div className={classes.status}>
      <StateBadge flaw={flaw} />
      <OverdueBadge flaw={flaw} />
      {[dateOf(flaw), ownersOf(flaw)].map((fact) => fact && <span key={fact}>{fact}</span>)}
      {flaw.advisory && <AdvisoryLink flaw={flaw} />}
      <SmallButton aria-label={`Update ${cve}`} onClick={open}>
        Update
      </SmallButton>
      {isEdited && <FlawDialog flaw={flaw} onClose={close} />}
    </div>
  );
}
