import type { AlertStatus } from '#shared/api/alerts.ts';
import { useAddressState } from '#web/lib/use-address-state.ts';
import { useSession } from '#web/lib/use-session.ts';
import { LIVE } from './alert-queries.ts';

export interface InboxTab {
  id: string;
  label: string;
  filter: { status?: AlertStatus; quiet?: boolean; withdrawn?: boolean; countedOrAssigned?: true };
  /** What its number counts, if that is not all that it lists. */
  counted?: InboxTab['filter'];
}

/** What someone has taken on stays here until it is closed, even if it is quiet or withdrawn and so not counted. */
const OPEN: InboxTab = {
  id: 'open',
  label: 'Open',
  filter: { status: 'open', countedOrAssigned: true },
  counted: LIVE,
};
const ALL: InboxTab = { id: 'all', label: 'All', filter: {} };

export const TABS: InboxTab[] = [
  OPEN,
  { id: 'quiet', label: 'Quiet', filter: { status: 'open', quiet: true, withdrawn: false } },
  { id: 'confirmed', label: 'Confirmed', filter: { status: 'confirmed' } },
  { id: 'dismissed', label: 'Dismissed', filter: { status: 'dismissed' } },
  { id: 'withdrawn', label: 'Withdrawn', filter: { withdrawn: true } },
  ALL,
];

/** The address uses the API's own names. */
const FILTERS = ['watchCollection', 'watchId', 'level', 'confidence', 'assignee', 'q', 'before'] as const;
export type Filter = Partial<Record<(typeof FILTERS)[number], string>>;

export interface InboxView {
  tab: InboxTab;
  filter: Filter;
  isFiltered: boolean;
  /** The alert that a link named. */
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
  // A link to one watch's alerts means all of them: those of a new watch are all quiet.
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
