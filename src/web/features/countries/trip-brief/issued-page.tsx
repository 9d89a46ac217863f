import { Button } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Link, useNavigate, useParams } from 'react-router';
import type { TripIssue } from '#shared/api/trip-briefs.ts';
import { writtenDay, writtenUtc } from '#shared/written-dates.ts';
import { at, hasStatus } from '#web/lib/api/request.ts';
import { tripBriefsApi } from '#web/lib/api/trip-briefs.ts';
import { useReread } from '#web/lib/api.ts';
import { counted } from '#web/lib/format.ts';
import { useAction } from '#web/lib/forms/use-action.ts';
import { useIsAdmin } from '#web/lib/session.ts';
import { TlpLabel } from '#web/ui/badges.tsx';
import { TextLink } from '#web/ui/buttons.tsx';
import { Card } from '#web/ui/card.tsx';
import { ConfirmDialog, useQuestion } from '#web/ui/form.tsx';
import { Page } from '#web/ui/page.tsx';
import { PrintButton, PrintFrame } from '#web/ui/print-frame.tsx';
import { Failure, Loaded } from '#web/ui/states.tsx';
import { linesOf } from '../item-rows.tsx';
import { Passage } from './grounds.tsx';
import { TripBriefSections } from './sections.tsx';
import { Standing } from './standing.tsx';
import classes from './trip-brief.module.css';

type IssueProps = { issue: TripIssue };

const BACK = { label: 'Back to Issued Trip Briefs', to: '/trip-briefs' };

function Approval({ issue: { number, approvedBy, conditions, issuedAt, issuedBy } }: IssueProps): ReactNode {
  const lines = [...new Set(linesOf(conditions).map((line) => line.replace(/^\s*[-*•] /, '').trim()))].filter(
    Boolean,
  );
  return (
    <Card title="Approval">
      <dl className={classes.passages}>
        <Passage label="Approved by">
          <strong dir="auto">{approvedBy}</strong>
        </Passage>
        <Passage label="Conditions">
          {lines.length === 0 ? (
            'None'
          ) : (
            <ul className={classes.conditions}>
              {lines.map((line) => (
                <li key={line} dir="auto">
                  {line}
                </li>
              ))}
            </ul>
          )}
        </Passage>
        <Passage label={`Issue ${number}`}>
          {writtenUtc(issuedAt)}, by {issuedBy}
        </Passage>
      </dl>
    </Card>
  );
}

function WhetherItHolds({ issue }: IssueProps): ReactNode {
  const { issuedAt, replacedBy, changesSince, withheldArticles } = issue;
  return (
    <Standing changes={replacedBy ? null : changesSince} isWarning={replacedBy !== null}>
      Frozen with what was known on {writtenDay(issuedAt)}.{' '}
      {withheldArticles > 0 &&
        `Left out: ${counted(withheldArticles, 'article')}, restricted or deleted since. `}
      {replacedBy && (
        <strong>
          Replaced by <Link to={`/trip-briefs/${replacedBy.id}`}>issue {replacedBy.number}</Link>.{' '}
        </strong>
      )}
      {!changesSince && 'The trip is no longer in the watchlist.'}
    </Standing>
  );
}

function DeleteButton({ issue }: IssueProps): ReactNode {
  const [ask, question] = useQuestion();
  const navigate = useNavigate();
  const reread = useReread(['trip-brief', 'list'], ['trip-brief', issue.tripId]);
  const deletion = useAction({
    send: () => tripBriefsApi.remove(issue.id),
    async onSuccess() {
      await navigate(BACK.to);
      await reread();
    },
  });
  return (
    <>
      <Button variant="default" onClick={ask}>
        Delete
      </Button>
      <ConfirmDialog {...question} title="Delete this issued brief?" action="Delete" mutation={deletion}>
        It is the record of the trip’s approval, and cannot be brought back.
      </ConfirmDialog>
    </>
  );
}

export function IssuedTripBriefPage(): ReactNode {
  const { id = '' } = useParams();
  const query = useQuery({ queryKey: ['trip-brief', 'issued', id], queryFn: () => tripBriefsApi.issued(id) });
  const isAdmin = useIsAdmin();
  const isGone = hasStatus(query.error, 404);
  const shown = isGone ? undefined : query.data;

  return (
    <Page
      title={shown ? `Trip Brief: ${shown.brief.trip.traveller}` : 'Trip Brief'}
      subject={shown && `issue ${shown.number}`}
      subtitle={
        shown?.changesSince && (
          <TextLink to={at`/trips/${shown.tripId}/brief`} inherit>
            Today’s brief for this trip
          </TextLink>
        )
      }
      back={BACK}
      actions={
        shown && (
          <>
            <TlpLabel tlp={shown.brief.tlp} />
            {isAdmin && <DeleteButton issue={shown} />}
            <PrintButton />
          </>
        )
      }
    >
      {isGone ? (
        <Card>
          <Failure message="Issued brief not found." />
        </Card>
      ) : (
        <Loaded query={query} what="the issued brief">
          {(issue) => (
            <PrintFrame label={`Trip Brief · Issue ${issue.number}`} tlp={issue.brief.tlp}>
              <TripBriefSections brief={issue.brief}>
                <WhetherItHolds issue={issue} />
                <Approval issue={issue} />
              </TripBriefSections>
            </PrintFrame>
          )}
        </Loaded>
      )}
    </Page>
  );
}
