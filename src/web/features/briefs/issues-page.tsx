import { IconPencil } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { IssueSummary } from '#shared/api/brief-issues.ts';
import { issueAddress } from '#shared/brief-issues.ts';
import { imprintOf, issueName, periodOf } from '#shared/issue-layout.ts';
import { usePaging } from '#web/lib/address.ts';
import { briefsApi } from '#web/lib/api/briefs.ts';
import { useReread, useSteadyQuery } from '#web/lib/api.ts';
import { useAction } from '#web/lib/forms/use-action.ts';
import { useMayWrite } from '#web/lib/session.ts';
import { TlpLabel } from '#web/ui/badges.tsx';
import { LinkButton, SmallButton } from '#web/ui/buttons.tsx';
import { Card } from '#web/ui/card.tsx';
import { Pager } from '#web/ui/data-table.tsx';
import { ConfirmDialog, useQuestion } from '#web/ui/form.tsx';
import { showNotice } from '#web/ui/notice.tsx';
import { Page } from '#web/ui/page.tsx';
import { Empty, Loaded } from '#web/ui/states.tsx';
import { BriefTabs } from './brief-tabs.tsx';
import classes from './issues.module.css';

function Withdraw({ issue }: { issue: IssueSummary }): ReactNode {
  const [ask, dialog] = useQuestion();
  const reread = useReread('briefs', 'brief-draft');
  const name = issueName(issue);
  const withdrawing = useAction({
    send: () => briefsApi.withdraw(issue.number),
    onSuccess: () => {
      showNotice({
        message: `${name} is withdrawn.`,
        action: { label: 'Open the draft', to: '/briefs/draft' },
      });
      return reread();
    },
  });
  return (
    <>
      <SmallButton aria-label={`Withdraw ${name}`} onClick={ask}>
        Withdraw
      </SmallButton>
      <ConfirmDialog {...dialog} title={`Withdraw ${name}?`} action="Withdraw" mutation={withdrawing}>
        Nobody will be able to open it, and its number is not used again. Its key judgements and lines go back
        to the draft. Mail that has been sent can't be recalled.
      </ConfirmDialog>
    </>
  );
}

function IssueRow({ issue }: { issue: IssueSummary }): ReactNode {
  return (
    <li>
      <div className={classes.number} aria-hidden>
        No.<b>{issue.number}</b>
      </div>
      <div className={classes.about}>
        <h2>
          <Link to={issueAddress(issue.number)} aria-label={`${issue.title}, ${issueName(issue)}`}>
            <bdi>{issue.title}</bdi>
          </Link>
          <TlpLabel tlp={issue.tlp} />
        </h2>
        <p dir="auto">{issue.lead}</p>
        <p className={classes.dates}>
          {periodOf(issue)} · {imprintOf(issue)}
        </p>
      </div>
      {issue.mayWithdraw && <Withdraw issue={issue} />}
    </li>
  );
}

export function IssuesPage(): ReactNode {
  const paging = usePaging(20);
  const issues = useSteadyQuery(['briefs', 'list', paging.page], () => briefsApi.issues(paging.range));
  const mayWrite = useMayWrite();

  return (
    <Page
      title="Briefs"
      subtitle="What our analysts judge to matter, on two pages."
      actions={
        mayWrite && (
          <LinkButton to="/briefs/draft" icon={IconPencil}>
            Write the next issue
          </LinkButton>
        )
      }
    >
      <BriefTabs />
      <Card>
        <Loaded query={issues} what="the briefs">
          {({ items, total }) =>
            total === 0 ? (
              <Empty
                message={
                  mayWrite ? 'No brief has been issued yet.' : 'There is no brief for you to read yet.'
                }
              >
                {mayWrite && (
                  <p>Press “Add to brief” on a story, incident, article or entity, then open the draft.</p>
                )}
              </Empty>
            ) : (
              <>
                <ul className={classes.issues} aria-label="Issues">
                  {items.map((issue) => (
                    <IssueRow key={issue.number} issue={issue} />
                  ))}
                </ul>
                <Pager paging={paging} total={total} />
              </>
            )
          }
        </Loaded>
      </Card>
    </Page>
  );
}
