export interface Paging {
  limit?: number;
  offset?: number;
}

export const DEFAULT_ITEMS = 10;
export const MOST_ITEMS = 50;

export function bounded({ limit = DEFAULT_ITEMS, offset = 0 }: Paging): Required<Paging> {
  return { limit: Math.min(limit, MOST_ITEMS), offset };
}
