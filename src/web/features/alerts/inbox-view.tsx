import { type ReactNode, useState } from 'react';
import type { AlertStatus } from '#shared/api/alerts.ts';
import { SEVERITY_LEVELS } from '#shared/feeds/events.ts';
import { titleCase } from '#shared/text.ts';
import { WATCH_COLLECTIONS } from '#shared/watches/kinds.ts';
import { writtenUtc } from '#shared/written-dates.ts';
import { useAddressState } from '#web/lib/address.ts';
import { formatCount } from '#web/lib/format.ts';
import { useIsAdmin, useSession } from '#web/lib/session.ts';
import { Badge } from '#web/ui/badges.tsx';
import { SmallButton } from '#web/ui/buttons.tsx';
import { Card } from '#web/ui/card.tsx';
import { Checkbox, Picker } from '#web/ui/choices.tsx';
import { FilterButton, TextFilter } from '#web/ui/filters.tsx';
import { Tab, Tabs } from '#web/ui/tabs.tsx';
import { LIVE, useIncidentCount } from './alert-bell.tsx';
import { AlertsTabs } from './alerts-tabs.tsx';
import classes from './inbox.module.css';

interface InboxTab {
  id: string;
  label: string;
  filter: { status: AlertStatus | 'all'; quiet?: boolean; withdrawn?: boolean; countedOrAssigned?: true };
  /** The filter for the tab's number, if it differs from the filter for its list. */
  counted?: InboxTab['filter'];
}

/** Also lists assigned incidents that are quiet or withdrawn, until they are closed. It does not count them. */
const OPEN: InboxTab = {
  id: 'open',
  label: 'Open',
  filter: { status: 'open', countedOrAssigned: true },
  counted: LIVE,
};
const ALL: InboxTab = { id: 'all', label: 'All', filter: { status: 'all' } };

const TABS: InboxTab[] = [
  OPEN,
  { id: 'quiet', label: 'Quiet', filter: { status: 'open', quiet: true, withdrawn: false } },
  { id: 'confirmed', label: 'Confirmed', filter: { status: 'confirmed' } },
  { id: 'dismissed', label: 'Dismissed', filter: { status: 'dismissed' } },
  { id: 'withdrawn', label: 'Withdrawn', filter: { status: 'all', withdrawn: true } },
  ALL,
];

/** The address uses the API's own names. */
const FILTERS = ['watchCollection', 'watchId', 'level', 'confidence', 'assignee', 'q', 'before'] as const;
type Filter = Partial<Record<(typeof FILTERS)[number], string>>;

export interface InboxView {
  tab: InboxTab;
  filter: Filter;
  isFiltered: boolean;
  /** The alert or incident that a link named. */
  linkedId: string | null;
  myEmail: string;
  /** Another tab, under the same filters. */
  addressOf(tab: InboxTab): string;
  change(changes: Filter): void;
  clear(): void;
}

export function useInboxView(): InboxView {
  const [parameters, changeAddress] = useAddressState();
  const filter: Filter = Object.fromEntries(FILTERS.map((name) => [name, parameters.get(name) || undefined]));
  const myEmail = useSession().data?.user?.email ?? '';
  if (filter.assignee === 'me') filter.assignee = myEmail;
  // A link to one watch opens the All tab, because a new watch has only quiet alerts.
  const tab = TABS.find(({ id }) => id === parameters.get('status')) ?? (filter.watchId ? ALL : OPEN);
  const change: InboxView['change'] = (changes) =>
    changeAddress({ status: tab.id, ...changes, alert: undefined, page: undefined });
  return {
    tab,
    filter,
    isFiltered: Object.values(filter).some(Boolean),
    linkedId: parameters.get('alert'),
    myEmail,
    addressOf({ id }) {
      const kept = [...parameters].filter(([name]) => name in filter);
      return `?${new URLSearchParams([['status', id], ...kept])}`;
    },
    change,
    clear: () => change(Object.fromEntries(FILTERS.map((name) => [name, undefined]))),
  };
}

function useTabCount(tab: InboxTab, view: InboxView): number | undefined {
  return useIncidentCount({ ...view.filter, ...(tab.counted ?? tab.filter) }).data;
}

function StatusTab({ tab, view }: { tab: InboxTab; view: InboxView }): ReactNode {
  const count = useTabCount(tab, view);
  return <Tab label={tab.label} to={view.addressOf(tab)} count={count} isCurrent={tab === view.tab} />;
}

interface InboxControlsProps {
  view: InboxView;
  watchName?: string;
}

function Filters({ view, watchName }: InboxControlsProps): ReactNode {
  const { filter, change, myEmail } = view;
  const isAdmin = useIsAdmin();

  const select = (name: keyof Filter, label: string, values: readonly string[]): ReactNode => (
    <Picker
      aria-label={label}
      data={[
        { value: '', label: `Any ${label.toLowerCase()}` },
        ...values.map((value) => ({ value, label: titleCase(value) })),
      ]}
      value={filter[name]}
      onChange={(value) => change({ [name]: value })}
    />
  );

  return (
    <div className={classes.filters}>
      <TextFilter text={filter.q ?? ''} onChange={(q) => change({ q })} />
      {select('watchCollection', 'Kind of watch', [...WATCH_COLLECTIONS, ...(isAdmin ? ['sources'] : [])])}
      {select('level', 'Level', SEVERITY_LEVELS.toReversed())}
      {select('confidence', 'Confidence', ['strong', 'possible'])}
      <Checkbox
        label="Assigned to me"
        value={filter.assignee === myEmail}
        onChange={(isOn) => change({ assignee: isOn ? myEmail : undefined })}
      />
      {filter.watchId && <Badge tone="accent">Only {watchName ?? 'one watch'}</Badge>}
      {filter.assignee && filter.assignee !== myEmail && <Badge tone="accent">{filter.assignee}</Badge>}
      {filter.before && <Badge tone="accent">Raised before {writtenUtc(filter.before)}</Badge>}
      {view.isFiltered && <SmallButton onClick={view.clear}>Clear filters</SmallButton>}
    </div>
  );
}

/** On a phone the statuses and filters fold behind one button, to leave the first screen to the gravest card. */
export function InboxControls({ view, watchName }: InboxControlsProps): ReactNode {
  const [isUnfolded, setUnfolded] = useState(false);
  const count = useTabCount(view.tab, view);
  const shown = `${view.tab.label} ${count === undefined ? '' : formatCount(count)}`.trim();

  return (
    <Card>
      <div className={classes.controls} data-unfolded={isUnfolded}>
        <AlertsTabs />
        <FilterButton
          className={classes.unfold}
          active={view.isFiltered}
          aria-label={`Filter: ${shown}`}
          aria-expanded={isUnfolded}
          onClick={() => setUnfolded(!isUnfolded)}
        >
          {shown}
        </FilterButton>
        <div className={classes.statuses}>
          <Tabs label="Status">
            {TABS.map((tab) => (
              <StatusTab key={tab.id} tab={tab} view={view} />
            ))}
          </Tabs>
        </div>
        <Filters view={view} watchName={watchName} />
        {view.isFiltered && (
          <p className={classes.narrowed}>
            A filter may hide incidents.
            <SmallButton onClick={view.clear}>Clear filters</SmallButton>
          </p>
        )}
      </div>
    </Card>
  );
}
