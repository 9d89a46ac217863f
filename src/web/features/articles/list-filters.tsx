import { Anchor, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { TAGS } from '#shared/articles/kinds.ts';
import { formatCount } from '#web/lib/format.ts';
import { FilterCard } from '#web/ui/filter-card.tsx';
import { RadioGroup } from '#web/ui/radio-group.tsx';
import { TagChoices } from './tags.tsx';
import { DEFAULT_FILTER, type ListFilter, SHOW_EVERYTHING } from './use-list-filter.ts';

const PUBLISHED_OPTIONS = [
  { value: 'published', label: 'True' },
  { value: 'all', label: 'False (draft/all)' },
];

interface FilterProps {
  filter: ListFilter;
  onChange: (filter: ListFilter) => void;
}

export function ListFilters({ filter, onChange }: FilterProps): ReactNode {
  return (
    <FilterCard>
      <RadioGroup
        legend="Published"
        options={PUBLISHED_OPTIONS}
        value={filter.publishedOnly ? 'published' : 'all'}
        onChange={(value) => onChange({ ...filter, publishedOnly: value === 'published' })}
      />
      <TagChoices
        offered={TAGS}
        chosen={filter.tags}
        onChange={(tags) => onChange({ ...filter, tags, withUntagged: false })}
      />
    </FilterCard>
  );
}

/** Owns up to what the filters leave out, and offers the way to it and back. */
export function HiddenArticles({ count, filter, onChange }: FilterProps & { count: number }): ReactNode {
  const someHidden = count > 0;
  if (!someHidden && !filter.withUntagged) return null;

  return (
    <Text fz={13} c="dimmed" px="md" py={8}>
      {someHidden
        ? `${formatCount(count)} hidden (drafts, no tags): `
        : 'Drafts and articles with no tags are listed: '}
      <Anchor
        component="button"
        type="button"
        inherit
        fw={550}
        onClick={() => onChange(someHidden ? SHOW_EVERYTHING : DEFAULT_FILTER)}
      >
        {someHidden ? 'Show' : 'Hide'}
      </Anchor>
    </Text>
  );
}
