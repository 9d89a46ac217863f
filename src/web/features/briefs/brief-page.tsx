import { Button, Group, TextInput } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { Link } from 'react-router';
import type { Brief, BriefLine, BriefQuery, BriefSection } from '#shared/api/briefs.ts';
import { countUnlisted, isWeekly, spanIn, spanText, writtenCount } from '#shared/briefs.ts';
import { writtenUtc } from '#shared/written-dates.ts';
import { useAddressState } from '#web/lib/address.ts';
import { api, useSteadyQuery } from '#web/lib/api.ts';
import { DAY_MS, reasonUnderTitle } from '#web/lib/format.ts';
import { Badge, LevelBadge, TlpLabel } from '#web/ui/badges.tsx';
import { Card } from '#web/ui/card.tsx';
import { Picker } from '#web/ui/choices.tsx';
import { OutsideLink } from '#web/ui/outside-link.tsx';
import { Page } from '#web/ui/page.tsx';
import { PrintButton, PrintFrame } from '#web/ui/print-frame.tsx';
import { Loaded } from '#web/ui/states.tsx';
import classes from './brief.module.css';
import { BriefTabs } from './brief-tabs.tsx';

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

function useBriefQuery(): BriefQuery {
  const [parameters] = useAddressState();
  const span = spanIn(parameters.get('span') ?? '');
  return {
    span: span && spanText(span),
    period: parameters.get('period') === 'week' ? 'week' : 'day',
    date: validDay(parameters.get('date')),
  };
}

function PeriodPicker(): ReactNode {
  const query = useBriefQuery();
  const { period, span } = query;
  // A link in an email has an exact span. The controls then start from its last day.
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
      <Picker label="Period" data={PERIODS} value={period} onChange={(period) => change({ period })} />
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

function LineTitle({ line: { title, address, link } }: { line: BriefLine }): ReactNode {
  const name = <bdi>{title}</bdi>;
  if (address) return <Link to={address}>{name}</Link>;
  return link ? <OutsideLink address={link}>{name}</OutsideLink> : name;
}

function SectionCard({ section }: { section: BriefSection }): ReactNode {
  const { id, title, lines, total, address } = section;
  const unlisted = countUnlisted(section);
  const count = writtenCount(section, total);
  return (
    <Card
      title={title}
      actions={
        <span className={classes.total}>
          {address && total > 0 ? <Link to={address}>{count}</Link> : count}
        </span>
      }
    >
      <ul className={classes.lines}>
        {lines.map((line) => (
          <li key={line.id}>
            <div>
              {line.level && <LevelBadge level={line.level} />}{' '}
              {id === 'articles' && <TlpLabel tlp={line.tlp} />} <LineTitle line={line} />{' '}
              {line.isNew && <Badge tone="accent">New</Badge>}
            </div>
            <p>{id === 'alerts' ? reasonUnderTitle(line.detail, line.title) : <bdi>{line.detail}</bdi>}</p>
          </li>
        ))}
        {total === 0 && (
          <li>
            <p>None.</p>
          </li>
        )}
        {address && unlisted > 0 && (
          <li>
            <Link to={address}>{writtenCount(section, unlisted, 'more')}</Link>
          </li>
        )}
      </ul>
    </Card>
  );
}

function titleOf({ period, span }: BriefQuery): string {
  const exact = span && spanIn(span);
  return (exact ? isWeekly(exact) : period === 'week') ? 'Weekly Brief' : 'Daily Brief';
}

function BriefSheet({ brief }: { brief: Brief }): ReactNode {
  return (
    <PrintFrame label={titleOf(useBriefQuery())} tlp={brief.tlp}>
      <p className={classes.span}>
        <TlpLabel tlp={brief.tlp} /> From {writtenUtc(brief.from)} to {writtenUtc(brief.to)}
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
  const query = useBriefQuery();
  const brief = useSteadyQuery(['brief', query], () => api.brief(query));

  return (
    <Page
      title={titleOf(query)}
      subtitle="Open alerts, new and worsened items, and our new articles."
      subject={query.date && writtenUtc(query.date)}
      actions={brief.data && <PrintButton />}
    >
      <BriefTabs />
      <PeriodPicker />
      <Loaded query={brief} what="the brief">
        {(data) => <BriefSheet brief={data} />}
      </Loaded>
    </Page>
  );
}
