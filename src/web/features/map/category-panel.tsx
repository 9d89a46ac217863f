import { Switch } from '@mantine/core';
import { type ComponentProps, type ReactElement, type ReactNode, useId } from 'react';
import { CategoryToggles } from './category-toggles.tsx';
import type { Grouping } from './use-grouping.ts';

interface Props extends ComponentProps<typeof CategoryToggles> {
  grouping: Grouping;
  showing: number;
  /** Further switches. */
  children: ReactNode;
}

export function CategoryPanel({ grouping, showing, children, ...toggles }: Props): ReactElement {
  const headingId = useId();
  return (
    <section className="map-panel" aria-labelledby={headingId}>
      <h2 id={headingId}>Filter Categories</h2>
      <CategoryToggles {...toggles} />
      <div className="map-panel-foot">
        {children}
        <Switch
          size="xs"
          label="Group nearby"
          checked={grouping.on}
          disabled={grouping.locked}
          onChange={(event) => grouping.choose(event.currentTarget.checked)}
        />
        {grouping.locked && <small>Zoom in or filter to ungroup.</small>}
        <p aria-live="polite">
          Showing <strong>{showing}</strong> events
        </p>
      </div>
    </section>
  );
}
