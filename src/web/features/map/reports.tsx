import { Group } from '@mantine/core';
import { type ReactElement, useState } from 'react';
import type { FeedItem, StaffReport } from '#shared/api/feeds.ts';
import { EVENT_CATEGORIES } from '#shared/feeds/events.ts';
import type { EVENTS } from '#shared/feeds/kinds.ts';
import { api } from '#web/lib/api.ts';
import { ignoreSecondClick } from '#web/lib/forms/second-click.ts';
import { useAction } from '#web/lib/forms/use-action.ts';
import { useSession } from '#web/lib/session.ts';
import { SmallButton } from '#web/ui/buttons.tsx';
import { showNotice } from '#web/ui/notice.tsx';
import { useRereadEvents } from './map-events.tsx';

export type ReportedEvent = FeedItem<typeof EVENTS>;

type TypedField = 'title' | 'location' | 'description' | 'link' | 'latitude' | 'longitude' | 'event_date';

/** A report as its form holds it. The date is a UTC time without its zone, as a datetime-local input has it. */
export type ReportValues = Record<TypedField, string> & Pick<StaffReport, 'category' | 'level' | 'ended'>;

export const REPORT_LABELS: Record<keyof ReportValues, string> = {
  title: 'Title',
  category: 'Category',
  level: 'Severity',
  latitude: 'Latitude',
  longitude: 'Longitude',
  location: 'Location',
  event_date: 'Date and time (UTC)',
  description: 'Description',
  link: 'Link',
  ended: 'It has ended',
};

export function valuesOf(event: Partial<ReportedEvent> = {}): ReportValues {
  return {
    title: event.title ?? '',
    category: EVENT_CATEGORIES.find((category) => category === event.category) ?? 'Other',
    level: event.level ?? 'moderate',
    event_date: (event.event_date ?? new Date().toISOString()).slice(0, 'YYYY-MM-DDThh:mm'.length),
    latitude: String(event.latitude ?? ''),
    longitude: String(event.longitude ?? ''),
    location: event.location ?? '',
    description: event.description ?? '',
    link: event.link ?? '',
    ended: event.ended ?? false,
  };
}

export function reportOf({ event_date, latitude, longitude, link, ...rest }: ReportValues): StaffReport {
  return {
    ...rest,
    event_date: `${event_date}:00Z`,
    latitude: Number(latitude),
    longitude: Number(longitude),
    link: link.trim() || null,
  };
}

export interface ReportHandlers {
  onCorrect?: (event: ReportedEvent) => void;
  onWithdrawn: () => void;
}

/** Anyone may correct a staff report. Its reporter or an admin may withdraw it. */
export function ReportActions({
  event,
  onCorrect,
  onWithdrawn,
}: ReportHandlers & { event: ReportedEvent }): ReactElement {
  const user = useSession().data?.user;
  const rereadEvents = useRereadEvents();
  const [isAsking, setAsking] = useState(false);
  const withdrawal = useAction({
    send: () => api.withdrawReport(event.id),
    onSuccess: () => {
      onWithdrawn();
      showNotice({ message: 'Report withdrawn.' });
      return rereadEvents();
    },
  });

  function withdraw(): void {
    // A double click on Withdraw must not also confirm it.
    ignoreSecondClick();
    if (isAsking) withdrawal.mutate();
    else setAsking(true);
  }

  return (
    <>
      <Group gap={8} mt={10}>
        <SmallButton disabled={!onCorrect} onClick={() => onCorrect?.(event)}>
          Correct
        </SmallButton>
        {(user?.role === 'admin' || user?.email === event.reportedBy) && (
          <SmallButton
            c={isAsking ? 'var(--wf-error)' : undefined}
            disabled={withdrawal.isPending}
            onClick={withdraw}
          >
            {isAsking ? 'Withdraw for good?' : 'Withdraw'}
          </SmallButton>
        )}
      </Group>
      {withdrawal.error && <p role="alert">Failed to withdraw the report. {withdrawal.error.message}</p>}
    </>
  );
}
