import { Group, Switch } from '@mantine/core';
import type { UseQueryResult } from '@tanstack/react-query';
import { type ReactElement, type ReactNode, useEffect, useState } from 'react';
import type { Watch } from '#shared/api/watches.ts';
import { watchAlertsAddress } from '#web/lib/address.ts';
import { formatCount } from '#web/lib/format.ts';
import { TextLink } from '#web/ui/buttons.tsx';
import { type Area, AreaLayer } from '#web/ui/map/area-layer.tsx';
import { MapPopup } from '#web/ui/map/map-popup.tsx';

interface SiteLayerProps {
  sites: Watch<'sites'>[];
  /** True while an event's popup or a report's form is open. */
  givesWay: boolean;
}

export function SiteLayer({ sites, givesWay }: SiteLayerProps): ReactElement {
  const [opened, setOpened] = useState<Area | null>(null);
  const site = sites.find(({ id }) => id === opened?.id);

  useEffect(() => {
    if (givesWay && opened) setOpened(null);
  }, [givesWay, opened]);

  // The click that opens another site also closes this one, and must not undo itself.
  const close = (): void => setOpened((now) => (now === opened ? null : now));

  return (
    <>
      <AreaLayer areas={sites} onOpen={setOpened} />
      {opened && site && !givesWay && (
        <MapPopup latitude={opened.latitude} longitude={opened.longitude} label={site.name} onClose={close}>
          <div className="event-details">
            <h2 dir="auto">{site.name}</h2>
            <dl>
              <dt>Our site</dt>
              <dd>Watched within {formatCount(site.radiusKm)} km</dd>
              <dt>Who is there</dt>
              <dd dir="auto">{site.people || 'Not recorded'}</dd>
            </dl>
            <Group mt={10} gap="md">
              <TextLink fz="inherit" to={watchAlertsAddress(site.id)}>
                Its alerts
              </TextLink>
              <TextLink fz="inherit" to={`/watchlist/sites?q=${encodeURIComponent(site.name)}`}>
                Show in the watchlist
              </TextLink>
            </Group>
          </div>
        </MapPopup>
      )}
    </>
  );
}

interface SitesSwitchProps {
  query: UseQueryResult<unknown[]>;
  checked: boolean;
  onChange: (checked: boolean) => void;
}

/** Also the legend for the sites' marker. */
export function SitesSwitch({ query, checked, onChange }: SitesSwitchProps): ReactNode {
  if (query.isLoadingError) return <small>Our sites could not be loaded.</small>;
  if (!query.data?.length) return null;
  return (
    <Group justify="space-between" pr={2}>
      <Switch
        size="xs"
        label="Our sites"
        checked={checked}
        onChange={(event) => onChange(event.currentTarget.checked)}
      />
      <span className="sites-legend" />
    </Group>
  );
}
