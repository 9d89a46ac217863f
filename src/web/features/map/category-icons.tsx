import type { ReactElement } from 'react';
import { EVENT_CATEGORIES, type EventCategory } from '#shared/feeds/events.ts';
import { CATEGORY_LOOKS } from './category-looks.ts';

export function CategoryBadge({ category }: { category: EventCategory }): ReactElement {
  const { Icon, colour } = CATEGORY_LOOKS[category];
  return (
    <span className="category-badge" style={{ background: colour }}>
      <Icon size={13} aria-hidden />
    </span>
  );
}

/** Each icon once, for the markers to copy: they are drawn outside React. */
export function IconsToCopy(): ReactElement {
  return (
    <div hidden>
      {EVENT_CATEGORIES.map((category) => {
        const { Icon } = CATEGORY_LOOKS[category];
        return (
          <span key={category} id={originalId(category)}>
            <Icon aria-hidden />
          </span>
        );
      })}
    </div>
  );
}

/** A copy, because an SVG `use` would give the browser three more elements to lay out for each marker. */
export function copyIcon(category: EventCategory): Node | string {
  return document.getElementById(originalId(category))?.firstChild?.cloneNode(true) ?? '';
}

function originalId(category: EventCategory): string {
  return `icon-${EVENT_CATEGORIES.indexOf(category)}`;
}
