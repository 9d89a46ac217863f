import { Text } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { useNavigate } from 'react-router';
import type { BriefIssue } from '#shared/api/brief-issues.ts';
import { asPrinted } from '#shared/brief-draft.ts';
import { issueAddress } from '#shared/brief-issues.ts';
import { issueName } from '#shared/issue-layout.ts';
import { isWithin, type Tlp } from '#shared/tlp.ts';
import { briefsApi } from '#web/lib/api/briefs.ts';
import { hasStatus } from '#web/lib/api/request.ts';
import { useReread } from '#web/lib/api.ts';
import { useAction } from '#web/lib/forms/use-action.ts';
import { isSame } from '#web/lib/forms/use-form.ts';
import { FormDialog } from '#web/ui/form.tsx';
import { InlineError } from '#web/ui/states.tsx';
import { IssueSheet } from '../issue/issue-sheet.tsx';

export function readershipOf(tlp: Tlp, readerCeiling: Tlp): string {
  return isWithin(tlp, readerCeiling)
    ? 'Everyone with an account can read it.'
    : `The reader role can't read it: theirs stops at TLP:${readerCeiling}.`;
}

function Problems({ problems }: { problems: string[] }): ReactNode {
  return (
    <InlineError message="Before it can be issued:">
      <Text component="ul" size="sm" m={0} pl="lg" w="100%">
        {[...new Set(problems)].map((problem) => (
          <li key={problem}>{problem}</li>
        ))}
      </Text>
    </InlineError>
  );
}

interface IssueDialogProps {
  issue: BriefIssue;
  problems: string[];
  readerCeiling: Tlp;
  onClose: () => void;
}

/** It goes on showing what it opened with, and that alone is issued. If the draft has changed, it shows the new one. */
export function IssueDialog({ readerCeiling, onClose, ...latest }: IssueDialogProps): ReactNode {
  const [opened, setOpened] = useState<typeof latest & { after?: unknown }>(latest);
  const navigate = useNavigate();
  const reread = useReread('brief-draft', 'briefs');
  const issuing = useAction({
    send: briefsApi.issueDraft,
    onSuccess: async ({ number }) => {
      await navigate(issueAddress(number));
      await reread();
    },
    onError: (error) => hasStatus(error, 409) && reread(),
  });
  const { issue, problems } = opened;
  const isOutdated = hasStatus(issuing.error, 409) && opened.after !== issuing.error;
  if (isOutdated && !isSame(asPrinted(latest.issue), asPrinted(issue)))
    setOpened({ ...latest, after: issuing.error });

  return (
    <FormDialog
      title={problems.length > 0 ? 'This is not ready to be issued' : `Issue ${issueName(issue)}?`}
      size={problems.length > 0 ? 'medium' : 'large'}
      action={problems.length > 0 ? undefined : `Issue as TLP:${issue.tlp}`}
      mutation={{ ...issuing, mutate: () => issuing.mutate(issue) }}
      onClose={onClose}
    >
      {problems.length > 0 ? (
        <Problems problems={problems} />
      ) : (
        <>
          <Text size="sm">It is frozen as you see it here. {readershipOf(issue.tlp, readerCeiling)}</Text>
          <IssueSheet issue={issue} />
        </>
      )}
    </FormDialog>
  );
}
