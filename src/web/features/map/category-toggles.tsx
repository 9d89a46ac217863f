import { IconCheck, IconWorld } from '@tabler/icons-react';
import { type ReactElement, useId } from 'react';
import { EVENT_CATEGORIES } from '#shared/feeds/events.ts';
import { type CategoryCounts, type CategoryFilter, toggleCategory } from './category-filter.ts';
import { CategoryBadge } from './category-icons.tsx';

interface Props {
  filter: CategoryFilter;
  counts: CategoryCounts;
  onChange: (filter: CategoryFilter) => void;
}

export function CategoryToggles({ filter, counts, onChange }: Props): ReactElement {
  const id = useId();
  return (
    <div className="category-toggles">
      <button type="button" aria-pressed={filter === 'all'} onClick={() => onChange('all')}>
        <span className="category-badge category-badge-all">
          <IconWorld size={13} aria-hidden />
        </span>
        All
        {filter === 'all' && <IconCheck className="category-count" size={14} aria-hidden />}
      </button>
      <hr />
      {EVENT_CATEGORIES.map((category, index) => (
        <button
          key={category}
          type="button"
          aria-pressed={filter !== 'all' && filter.includes(category)}
          aria-describedby={`${id}-${index}`}
          onClick={() => onChange(toggleCategory(filter, category))}
        >
          <CategoryBadge category={category} />
          {category}
          <span id={`${id}-${index}`} className="category-count" aria-hidden>
            {counts.get(category) ?? 0}
          </span>
        </button>
      ))}
    </div>
  );
}
