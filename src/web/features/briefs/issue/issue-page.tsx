import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useParams } from 'react-router';
import { issueName } from '#shared/issue-layout.ts';
import { briefsApi } from '#web/lib/api/briefs.ts';
import { issueMailApi } from '#web/lib/api/issue-mail.ts';
import { hasStatus } from '#web/lib/api/request.ts';
import { useMayWrite } from '#web/lib/session.ts';
import { DownloadButton } from '#web/ui/buttons.tsx';
import { Card } from '#web/ui/card.tsx';
import { Page } from '#web/ui/page.tsx';
import { PrintButton } from '#web/ui/print-frame.tsx';
import { Failure, Loaded } from '#web/ui/states.tsx';
import { IssueSheet } from './issue-sheet.tsx';
import { MailButton } from './mailings.tsx';

const BACK = { label: 'Briefs', to: '/briefs' };

export function IssuePage(): ReactNode {
  const { number = '' } = useParams();
  const query = useQuery({ queryKey: ['briefs', 'issue', number], queryFn: () => briefsApi.issue(number) });
  const mayWrite = useMayWrite();
  const issue = query.data;

  if (hasStatus(query.error, 404) || hasStatus(query.error, 400)) {
    return (
      <Page title="Brief" back={BACK}>
        <Card>
          <Failure message="There is no such issue for you to read. It may have been withdrawn." />
        </Card>
      </Page>
    );
  }

  const actions = issue && (
    <>
      {mayWrite && <MailButton issue={issue} />}
      <DownloadButton href={issueMailApi.wordFileAddress(issue.number)}>Word file</DownloadButton>
      <PrintButton />
    </>
  );
  return (
    <Page title={issue ? issueName(issue) : 'Brief'} subject={issue?.title} back={BACK} actions={actions}>
      <Loaded query={query} what="the issue">
        {(loaded) => <IssueSheet issue={loaded} isIssued />}
      </Loaded>
    </Page>
  );
}
