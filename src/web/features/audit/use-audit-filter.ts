import type { AuditEntry, AuditFilter } from '#shared/api/audit.ts';
import { useAddressState } from '#web/lib/use-address-state.ts';

type Area = AuditEntry['area'];

export const AREA_LABELS: Record<Area, string> = {
  'sign-in': 'Sign-in',
  account: 'Account',
  article: 'Article',
  watch: 'Watchlist',
  alert: 'Alert',
  feed: 'Feed',
  import: 'Import',
  export: 'Export',
  admin: 'Admin',
};

export type ChangeFilter = (changes: Partial<Record<keyof AuditFilter, string>>) => void;

function isArea(text: string): text is Area {
  return Object.hasOwn(AREA_LABELS, text);
}

function dayOf(text: string | null): string | undefined {
  return text && /^\d{4}-\d{2}-\d{2}$/.test(text) ? text : undefined;
}

export function useAuditFilter(): [AuditFilter, ChangeFilter] {
  const [parameters, change] = useAddressState();
  const area = parameters.get('area') ?? '';
  const filter = {
    q: parameters.get('q') || undefined,
    area: isArea(area) ? area : undefined,
    from: dayOf(parameters.get('from')),
    to: dayOf(parameters.get('to')),
  };
  return [filter, (changes) => change({ ...changes, page: undefined })];
}
