import { Button, NativeSelect } from '@mantine/core';
import type { ReactNode } from 'react';
import { SEVERITY_LEVELS } from '#shared/feeds/events.ts';
import { titleCase } from '#shared/text.ts';
import { WATCH_COLLECTIONS } from '#shared/watches/kinds.ts';
import { writtenUtc } from '#shared/written-dates.ts';
import { useIsAdmin } from '#web/lib/use-session.ts';
import { Badge } from '#web/ui/badge.tsx';
import { Choice } from '#web/ui/choices.tsx';
import { Tab, Tabs } from '#web/ui/tabs.tsx';
import { TextFilter } from '#web/ui/text-filter.tsx';
import { useAlertCount } from './alert-queries.ts';
import classes from './inbox.module.css';
import { type Filter, type InboxTab, type InboxView, TABS } from './use-inbox-view.ts';

function StatusTab({ tab, view }: { tab: InboxTab; view: InboxView }): ReactNode {
  const { data: count } = useAlertCount({ ...view.filter, ...(tab.counted ?? tab.filter) });
  return <Tab label={tab.label} to={view.addressOf(tab)} count={count} isCurrent={tab === view.tab} />;
}

export function InboxTabs({ view }: { view: InboxView }): ReactNode {
  return (
    <Tabs label="Status">
      {TABS.map((tab) => (
        <StatusTab key={tab.id} tab={tab} view={view} />
      ))}
    </Tabs>
  );
}

export function InboxFilters({ view, watchName }: { view: InboxView; watchName?: string }): ReactNode {
  const { filter, change, myEmail } = view;
  const isAdmin = useIsAdmin();

  const select = (name: keyof Filter, label: string, values: readonly string[]): ReactNode => (
    <NativeSelect
      aria-label={label}
      data={[
        { value: '', label: `Any ${label.toLowerCase()}` },
        ...values.map((value) => ({ value, label: titleCase(value) })),
      ]}
      value={filter[name] ?? ''}
      onChange={(event) => change({ [name]: event.currentTarget.value })}
    />
  );

  return (
    <div className={classes.filters}>
      <TextFilter text={filter.q ?? ''} onChange={(q) => change({ q })} />
      {select('watchCollection', 'Kind of watch', [...WATCH_COLLECTIONS, ...(isAdmin ? ['sources'] : [])])}
      {select('level', 'Level', SEVERITY_LEVELS.toReversed())}
      {select('confidence', 'Confidence', ['strong', 'possible'])}
      <Choice
        type="checkbox"
        label="Assigned to me"
        checked={filter.assignee === myEmail}
        onChange={(event) => change({ assignee: event.currentTarget.checked ? myEmail : undefined })}
      />
      {filter.watchId && <Badge tone="accent">Only {watchName ?? 'one watch'}</Badge>}
      {filter.assignee && filter.assignee !== myEmail && <Badge tone="accent">{filter.assignee}</Badge>}
      {filter.before && <Badge tone="accent">Raised before {writtenUtc(filter.before)}</Badge>}
      {view.isFiltered && (
        <Button variant="default" size="xs" onClick={view.clear}>
          Clear filters
        </Button>
      )}
    </div>
  );
}
