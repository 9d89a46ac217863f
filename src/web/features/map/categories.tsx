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
import { memo, type ReactElement } from 'react';
import type { MapEvent } from '#shared/api/feeds.ts';
import type { EventCategory } from '#shared/feeds/events.ts';
import { toggled } from '#web/lib/forms/use-form.ts';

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

export const CategoryBadge = memo(function CategoryBadge({
  category,
}: {
  category: EventCategory;
}): ReactElement {
  const { Icon, colour } = CATEGORY_LOOKS[category];
  return (
    <span className="category-badge" style={{ background: colour }}>
      <Icon size={13} aria-hidden />
    </span>
  );
});

const MARKER_INK = '#0b1220';

/** Tabler's icons are drawn on a grid of this size, with round strokes. */
const ICON = { grid: 24, stroke: 2, shownAt: 15 };

/** A bitmap, because hundreds of SVG backgrounds take half as long again to paint. It is twice as fine as the screen, for print. */
function pictureOf(icon: Element | undefined): string {
  const canvas = document.createElement('canvas');
  canvas.width = canvas.height = Math.ceil(ICON.shownAt * devicePixelRatio * 2);
  const pen = canvas.getContext('2d');
  if (!pen || !icon) return '';
  pen.scale(canvas.width / ICON.grid, canvas.height / ICON.grid);
  Object.assign(pen, {
    strokeStyle: MARKER_INK,
    lineWidth: ICON.stroke,
    lineCap: 'round',
    lineJoin: 'round',
  });
  for (const path of icon.children) pen.stroke(new Path2D(path.getAttribute('d') ?? ''));
  return canvas.toDataURL();
}

/** Turns each icon into a background for its category's markers: an SVG in each would triple their elements. */
function adoptMarkerLooks(icons: HTMLDivElement): () => void {
  const sheet = new CSSStyleSheet();
  for (const [index, [category, { colour }]] of Object.entries(CATEGORY_LOOKS).entries()) {
    const background = `${colour} url(${pictureOf(icons.children[index])}) center / ${ICON.shownAt}px no-repeat`;
    sheet.insertRule(`.event-marker[data-category="${category}"] { background: ${background} }`);
  }
  document.adoptedStyleSheets.push(sheet);
  return () => {
    document.adoptedStyleSheets = document.adoptedStyleSheets.filter((other) => other !== sheet);
  };
}

/** While this is mounted, the markers have their categories' colours and icons. */
export const MarkerLooks = memo(function MarkerLooks(): ReactElement {
  return (
    <div hidden ref={adoptMarkerLooks}>
      {Object.entries(CATEGORY_LOOKS).map(([category, { Icon }]) => (
        <Icon key={category} />
      ))}
    </div>
  );
});

/** An empty list shows nothing: it is not the same as 'all'. */
export type CategoryFilter = 'all' | EventCategory[];

export type CategoryCounts = ReadonlyMap<EventCategory, number>;

export function toggleCategory(filter: CategoryFilter, category: EventCategory): CategoryFilter {
  return toggled(filter === 'all' ? [] : filter, category);
}

export function filterByCategory(events: MapEvent[], filter: CategoryFilter): MapEvent[] {
  return filter === 'all' ? events : events.filter((event) => filter.includes(event.category));
}

export function countByCategory(events: MapEvent[]): CategoryCounts {
  const counts = new Map<EventCategory, number>();
  for (const { category } of events) counts.set(category, (counts.get(category) ?? 0) + 1);
  return counts;
}
