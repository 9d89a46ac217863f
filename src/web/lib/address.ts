import { useSearchParams } from 'react-router';
import type { Range } from './api/request.ts';

/** A missing or empty value takes the name out of the address. */
type Changes = Record<string, string | readonly string[] | undefined>;

/** Filters and page numbers live in the address, so that a view can be reloaded, bookmarked and sent. */
export function useAddressState(): [URLSearchParams, (changes: Changes) => void] {
  const [parameters, setParameters] = useSearchParams();

  function change(changes: Changes): void {
    const next = new URLSearchParams(parameters);
    for (const [name, values] of Object.entries(changes)) {
      next.delete(name);
      for (const value of [values || []].flat()) next.append(name, value);
    }
    // Without flushSync the change is a transition, and a clicked radio springs back until that ends.
    setParameters(next, { replace: true, preventScrollReset: true, flushSync: true });
  }

  return [parameters, change];
}

export interface Paging {
  page: number;
  range: Range;
  goTo: (page: number) => void;
}

const PAGE_NUMBER = /^[1-9]\d{0,5}$/;

export function usePaging(rowsPerPage: number, parameter = 'page'): Paging {
  const [parameters, change] = useAddressState();
  const written = parameters.get(parameter) ?? '';
  const page = PAGE_NUMBER.test(written) ? Number(written) : 1;

  return {
    page,
    range: { limit: rowsPerPage, offset: (page - 1) * rowsPerPage },
    goTo: (next) => change({ [parameter]: next > 1 ? String(next) : undefined }),
  };
}

/** The inbox, narrowed to one watch. */
export function watchAlertsAddress(watchId: string): string {
  return `/alerts?${new URLSearchParams({ watchId })}`;
}
