import { Button, Group, NativeSelect, TextInput } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import type { BriefQuery } from '#shared/api/briefs.ts';
import { spanIn, spanText } from '#shared/briefs.ts';
import { useAddressState } from '#web/lib/use-address-state.ts';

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

export function useBriefQuery(): BriefQuery {
  const [parameters] = useAddressState();
  const span = spanIn(parameters.get('span') ?? '');
  return {
    span: span && spanText(span),
    period: parameters.get('period') === 'week' ? 'week' : 'day',
    date: validDay(parameters.get('date')),
  };
}

export function PeriodPicker(): ReactNode {
  const query = useBriefQuery();
  const { period, span } = query;
  // A mail links to its own span, from whose last day the controls go on.
  const date = span ? spanIn(span)?.to.slice(0, 10) : query.date;
  const [, changeAddress] = useAddressState();
  const change = (changes: Partial<Record<keyof BriefQuery, string>>): void =>
    changeAddress({ date, ...changes, span: undefined });
  // What the box holds while that is not yet a day. The brief stays as it is meanwhile.
  const [unfinished, setUnfinished] = useState<string>();
  const today = dayOf(Date.now());

  function type(written: string): void {
    const day = validDay(written);
    if (day) change({ date: day });
    setUnfinished(day ? undefined : written);
  }

  function step(periods: number): void {
    const days = periods * (period === 'week' ? 7 : 1);
    const day = dayOf(Date.parse(date ?? today) + days * DAY_MS);
    change({ date: day < today ? day : undefined });
  }

  return (
    <Group gap="xs" align="flex-end">
      <NativeSelect
        label="Period"
        data={PERIODS}
        value={period}
        onChange={(event) => change({ period: event.currentTarget.value })}
      />
      <TextInput
        type="date"
        label="Last day (UTC)"
        max={today}
        value={unfinished ?? date ?? today}
        onChange={(event) => type(event.currentTarget.value)}
        onBlur={() => setUnfinished(undefined)}
      />
      <Group gap="xs" wrap="nowrap">
        <Button variant="default" onClick={() => step(-1)}>
          Earlier
        </Button>
        <Button variant="default" disabled={!date} onClick={() => step(1)}>
          Later
        </Button>
        <Button variant="default" disabled={!date} onClick={() => change({ date: undefined })}>
          Latest
        </Button>
      </Group>
    </Group>
  );
}
