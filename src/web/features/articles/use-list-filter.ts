import { TAGS } from '#shared/articles/kinds.ts';
import { useAddressState } from '#web/lib/use-address-state.ts';

export interface ListFilter {
  publishedOnly: boolean;
  tags: readonly string[];
  /** No choice of tags keeps an article that has none, so showing those sets the tags aside. */
  withUntagged: boolean;
}

export const DEFAULT_FILTER: ListFilter = { publishedOnly: true, tags: TAGS, withUntagged: false };
export const SHOW_EVERYTHING: ListFilter = { publishedOnly: false, tags: TAGS, withUntagged: true };

export function isDefaultFilter({ publishedOnly, tags, withUntagged }: ListFilter): boolean {
  return publishedOnly && !withUntagged && tags.length === TAGS.length;
}

export function useListFilter(): [ListFilter, (filter: ListFilter) => void] {
  const [parameters, change] = useAddressState();
  const filter = {
    publishedOnly: !parameters.has('drafts'),
    tags: TAGS.filter((tag) => !parameters.has('without', tag)),
    withUntagged: parameters.has('untagged'),
  };

  function setFilter({ publishedOnly, tags, withUntagged }: ListFilter): void {
    change({
      drafts: publishedOnly ? undefined : 'shown',
      without: TAGS.filter((tag) => !tags.includes(tag)),
      untagged: withUntagged ? 'shown' : undefined,
      page: undefined,
    });
  }

  return [filter, setFilter];
}
