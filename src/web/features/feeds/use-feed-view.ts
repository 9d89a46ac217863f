import { type Span, spanIn } from '#shared/briefs.ts';
import { useAddressState } from '#web/lib/use-address-state.ts';

export const PAGE_SIZES = [5, 10, 25, 50, 100];

/** What the address says of a feed screen. */
export interface FeedView {
  text: string | undefined;
  /** The time of the brief whose link led here. */
  brief: Span | undefined;
  rowsPerPage: number;
  read: (name: string) => string | undefined;
  /** Any change returns each of the screen's tables to page 1. */
  change: (filters: Record<string, string | undefined>) => void;
  resize: (rowsPerPage: number) => void;
}

export function useFeedView(defaultRows: number, pageParameters = ['page']): FeedView {
  const [parameters, changeAddress] = useAddressState();
  const firstPages = Object.fromEntries(pageParameters.map((name) => [name, undefined]));
  const read: FeedView['read'] = (name) => parameters.get(name) || undefined;
  const change: FeedView['change'] = (filters) => changeAddress({ ...filters, ...firstPages });

  return {
    text: read('q'),
    brief: spanIn(read('brief') ?? ''),
    rowsPerPage: PAGE_SIZES.find((size) => String(size) === read('rows')) ?? defaultRows,
    read,
    change,
    resize: (rows) => change({ rows: rows === defaultRows ? undefined : String(rows) }),
  };
}
