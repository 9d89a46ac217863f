import { Button, Text, Textarea } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { Link, useNavigate, useParams } from 'react-router';
import type { CurrentTripBrief } from '#shared/api/trip-briefs.ts';
import { writtenDay } from '#shared/written-dates.ts';
import { hasStatus } from '#web/lib/api/request.ts';
import { tripBriefsApi } from '#web/lib/api/trip-briefs.ts';
import { useReread } from '#web/lib/api.ts';
import { useForm } from '#web/lib/forms/use-form.ts';
import { TlpLabel } from '#web/ui/badges.tsx';
import { TextLink } from '#web/ui/buttons.tsx';
import { Card } from '#web/ui/card.tsx';
import { FormDialog, RequiredInput } from '#web/ui/form.tsx';
import { Page } from '#web/ui/page.tsx';
import { PrintButton, PrintFrame } from '#web/ui/print-frame.tsx';
import { Failure, Loaded } from '#web/ui/states.tsx';
import { TripBriefSections } from './sections.tsx';
import { Standing } from './standing.tsx';

const BACK = { label: 'Back to Trips', to: '/watchlist/trips' };
const LABELS = { approvedBy: 'Approved by', conditions: 'Conditions' };

function IssueDialog({ brief, onClose }: { brief: CurrentTripBrief; onClose: () => void }): ReactNode {
  const navigate = useNavigate();
  const reread = useReread('trip-brief');
  // The page may be read again behind the dialog. A change that came so must be refused once, to be noticed.
  const [seen, setSeen] = useState(brief.seen);
  const [wasRefused, setRefused] = useState(false);
  if (wasRefused && seen !== brief.seen) {
    setSeen(brief.seen);
    setRefused(false);
  }
  const form = useForm({
    // A new issue needs a new approval, but mostly keeps its conditions.
    initial: { approvedBy: '', conditions: brief.lastIssue?.conditions ?? '' },
    labels: LABELS,
    send: (approval, key) =>
      tripBriefsApi.issue(brief.trip.id, { ...approval, seen }, key).catch(async (error: unknown) => {
        if (hasStatus(error, 409)) {
          await reread();
          setRefused(true);
        }
        throw error;
      }),
    onSaved: reread,
    onDone: ({ id }) => navigate(`/trip-briefs/${id}`),
  });
  return (
    <FormDialog title="Issue this brief" size="medium" action="Issue" mutation={form} onClose={onClose}>
      <Text fz={13} c="dimmed">
        It is frozen as it is now, under TLP:{brief.tlp}, and cannot be changed afterwards. If the trip or the
        advice changes, issue it again.
      </Text>
      <RequiredInput
        label={LABELS.approvedBy}
        description="The name or role of whoever approved the trip"
        maxLength={200}
        data-autofocus
        {...form.field('approvedBy')}
      />
      <Textarea
        label={LABELS.conditions}
        description="One on each line, such as a daily check-in"
        rows={5}
        maxLength={2000}
        {...form.field('conditions')}
      />
    </FormDialog>
  );
}

function NotIssued({ brief: { lastIssue } }: { brief: CurrentTripBrief }): ReactNode {
  if (!lastIssue) return <Standing>Not issued: no approval of this trip is recorded.</Standing>;
  const { id, number, issuedAt, approvedBy, changesSince } = lastIssue;
  return (
    <Standing changes={changesSince}>
      This is today’s brief, not an issued one. <Link to={`/trip-briefs/${id}`}>Issue {number}</Link> of{' '}
      {writtenDay(issuedAt)} records the approval by <bdi>{approvedBy}</bdi>.
    </Standing>
  );
}

export function TripBriefPage(): ReactNode {
  const { id = '' } = useParams();
  const query = useQuery({ queryKey: ['trip-brief', id], queryFn: () => tripBriefsApi.current(id) });
  const [isIssuing, { open, close }] = useDisclosure();
  const issued = (
    <TextLink to="/trip-briefs" inherit data-screen-only>
      All issued briefs
    </TextLink>
  );

  if (hasStatus(query.error, 404)) {
    return (
      <Page title="Trip Brief" back={BACK} subtitle={issued}>
        <Card>
          <Failure message="Trip not found." />
        </Card>
      </Page>
    );
  }
  return (
    <Page
      title={query.data ? `Trip Brief: ${query.data.trip.traveller}` : 'Trip Brief'}
      subtitle={issued}
      back={BACK}
      actions={
        query.data && (
          <>
            <TlpLabel tlp={query.data.tlp} />
            <PrintButton />
            <Button onClick={open}>{query.data.lastIssue ? 'Issue again' : 'Issue'}</Button>
          </>
        )
      }
    >
      <Loaded query={query} loading="Loading trip brief..." failed="Failed to load the trip brief.">
        {(brief) => (
          <PrintFrame label="Trip Brief" tlp={brief.tlp}>
            <TripBriefSections brief={brief}>
              <NotIssued brief={brief} />
            </TripBriefSections>
          </PrintFrame>
        )}
      </Loaded>
      {isIssuing && query.data && <IssueDialog brief={query.data} onClose={close} />}
    </Page>
  );
}
