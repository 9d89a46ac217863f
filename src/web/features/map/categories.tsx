import {
  IconAlertTriangle,
  IconBiohazard,
  IconBomb,
  IconBuildingBroadcastTower,
  IconBuildingFactory2,
  IconCarCrash,
  IconCloudStorm,
  IconDots,
  IconFlame,
  IconFlood,
  IconLeafOff,
  IconRadioactive,
  IconUsersGroup,
  IconVolcano,
  type TablerIcon,
} from '@tabler/icons-react';
import type { ReactElement } from 'react';
import type { MapEvent } from '#shared/api/feeds.ts';
import { EVENT_CATEGORIES, type EventCategory } from '#shared/feeds/events.ts';

export const CATEGORY_LOOKS: Record<EventCategory, { Icon: TablerIcon; colour: string }> = {
  'Biological origin': { Icon: IconBiohazard, colour: '#a3e635' },
  'Critical infrastructure': { Icon: IconBuildingBroadcastTower, colour: '#a5b4fc' },
  'Social incident': { Icon: IconUsersGroup, colour: '#f9a8d4' },
  'Ecological disaster': { Icon: IconLeafOff, colour: '#4ade80' },
  Explosion: { Icon: IconBomb, colour: '#f87171' },
  Fire: { Icon: IconFlame, colour: '#fb923c' },
  Geological: { Icon: IconVolcano, colour: '#d6a77a' },
  Hydrological: { Icon: IconFlood, colour: '#60a5fa' },
  Industrial: { Icon: IconBuildingFactory2, colour: '#c084fc' },
  'Nuclear accidents': { Icon: IconRadioactive, colour: '#fde047' },
  Other: { Icon: IconDots, colour: '#b6bfcc' },
  'Risk alert': { Icon: IconAlertTriangle, colour: '#fbbf24' },
  'Traffic incident': { Icon: IconCarCrash, colour: '#2dd4bf' },
  Weather: { Icon: IconCloudStorm, colour: '#7dd3fc' },
};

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

/** An empty list shows nothing: it is not the same as 'all'. */
export type CategoryFilter = 'all' | EventCategory[];

export type CategoryCounts = ReadonlyMap<EventCategory, number>;

export function toggleCategory(filter: CategoryFilter, category: EventCategory): CategoryFilter {
  if (filter === 'all') return [category];
  return filter.includes(category) ? filter.filter((other) => other !== category) : [...filter, category];
}

export function filterByCategory(events: MapEvent[], filter: CategoryFilter): MapEvent[] {
  return filter === 'all' ? events : events.filter((event) => filter.includes(event.category));
}

export function countByCategory(events: MapEvent[]): CategoryCounts {
  const counts = new Map<EventCategory, number>();
  for (const { category } of events) counts.set(category, (counts.get(category) ?? 0) + 1);
  return counts;
}
