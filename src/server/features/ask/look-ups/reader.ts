import type { Role } from '#shared/api/session.ts';
import type { Tlp } from '#shared/tlp.ts';

export interface Reader {
  /** Nothing marked above it is returned. */
  ceiling: Tlp;
  /** Leaves drafts out. */
  publishedOnly?: boolean;
  /** Only an admin is shown the alerts about sources. */
  role?: Role;
}

export interface Paging {
  limit?: number;
  offset?: number;
}

export const DEFAULT_ITEMS = 10;
export const MOST_ITEMS = 50;

export function bounded({ limit = DEFAULT_ITEMS, offset = 0 }: Paging): Required<Paging> {
  return { limit: Math.min(limit, MOST_ITEMS), offset };
}
