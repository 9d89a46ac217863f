import type { ReactElement } from 'react';
import { EVENT_CATEGORIES, type EventCategory } from '#shared/feeds/event-categories.ts';
import { CATEGORY_LOOKS } from './category-looks.ts';

export function CategoryBadge({ category }: { category: EventCategory }): ReactElement {
  const { Icon, colour } = CATEGORY_LOOKS[category];
  return (
    <span className="category-badge" style={{ background: colour }}>
      <Icon size={13} aria-hidden />
    </span>
  );
}

export function symbolId(category: EventCategory): string {
  return `category-${category.toLowerCase().replaceAll(' ', '-')}`;
}

/** Each icon once, as an SVG symbol for the markers, which are drawn outside React. */
export function CategorySymbols(): ReactElement {
  return (
    <svg display="none" aria-hidden="true">
      {EVENT_CATEGORIES.map((category) => {
        const { Icon } = CATEGORY_LOOKS[category];
        return (
          <symbol key={category} id={symbolId(category)} viewBox="0 0 24 24">
            <Icon />
          </symbol>
        );
      })}
    </svg>
  );
}
