import { Button, Group, NativeSelect, TextInput } from '@mantine/core';
import { IconPrinter } from '@tabler/icons-react';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import type { Brief, BriefQuery } from '#shared/api/briefs.ts';
import { api } from '#web/lib/api.ts';
import { formatUtc } from '#web/lib/format.ts';
import { useAddressState } from '#web/lib/use-address-state.ts';
import { Page } from '#web/ui/page.tsx';
import { PrintFrame } from '#web/ui/print-frame.tsx';
import { Loaded } from '#web/ui/states.tsx';
import { TlpLabel } from '#web/ui/tlp-label.tsx';
import classes from './brief.module.css';
import { SectionCard } from './section-card.tsx';

const DAY_MS = 86_400_000;
const PERIODS = [
  { value: 'day', label: 'Day' },
  { value: 'week', label: 'Week' },
];

function dayOf(time: number): string {
  return new Date(time).toISOString().slice(0, 10);
}

/** An address may hold anything, and a date box reports years such as 0002 while one is typed. */
function validDay(written: string | null): string | undefined {
  const time = Date.parse(written ?? '');
  return time > 0 && dayOf(time) === written ? written : undefined;
}

function BriefSheet({ brief }: { brief: Brief }): ReactNode {
  return (
    <PrintFrame label="Daily Brief" tlp={brief.tlp}>
      <p className={classes.span}>
        <TlpLabel tlp={brief.tlp} /> From {formatUtc(brief.from)} to {formatUtc(brief.to)}
      </p>
      <div className={classes.sections}>
        {brief.sections.map((section) => (
          <SectionCard key={section.id} section={section} />
        ))}
      </div>
    </PrintFrame>
  );
}

export function BriefPage(): ReactNode {
  const [parameters, change] = useAddressState();
  const query: BriefQuery = {
    period: parameters.get('period') === 'week' ? 'week' : 'day',
    date: validDay(parameters.get('date')),
  };
  const brief = useQuery({
    queryKey: ['brief', query],
    queryFn: () => api.brief(query),
    placeholderData: keepPreviousData,
    staleTime: 0,
  });

  const today = dayOf(Date.now());
  function step(periods: number): void {
    const days = periods * (query.period === 'week' ? 7 : 1);
    const date = dayOf(Date.parse(query.date ?? today) + days * DAY_MS);
    change({ date: date < today ? date : undefined });
  }

  return (
    <Page
      title="Daily Brief"
      subtitle="What is open, what happened and what we wrote."
      actions={
        <Button variant="default" leftSection={<IconPrinter size={16} aria-hidden />} onClick={() => print()}>
          Print
        </Button>
      }
    >
      <Group gap="xs" align="flex-end">
        <NativeSelect
          label="Period"
          data={PERIODS}
          value={query.period}
          onChange={(event) => change({ period: event.currentTarget.value })}
        />
        <TextInput
          type="date"
          label="Last day (UTC)"
          max={today}
          value={parameters.get('date') ?? today}
          onChange={(event) => change({ date: event.currentTarget.value })}
        />
        <Button variant="default" onClick={() => step(-1)}>
          Earlier
        </Button>
        <Button variant="default" disabled={!query.date} onClick={() => step(1)}>
          Later
        </Button>
        <Button variant="default" disabled={!query.date} onClick={() => change({ date: undefined })}>
          Latest
        </Button>
      </Group>
      <Loaded query={brief} loading="Loading the brief..." failed="Failed to load the brief.">
        {(data) => <BriefSheet brief={data} />}
      </Loaded>
    </Page>
  );
}
