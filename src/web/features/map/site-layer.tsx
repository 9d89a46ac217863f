import { Anchor, Group } from '@mantine/core';
import { type ReactElement, useEffect, useState } from 'react';
import { Link } from 'react-router';
import type { Watch } from '#shared/api/watches.ts';
import { formatCount } from '#web/lib/format.ts';
import { watchAlertsAddress } from '#web/lib/watch-alerts-address.ts';
import { type Area, AreaLayer } from '#web/ui/map/area-layer.tsx';
import { MapPopup } from '#web/ui/map/map-popup.tsx';

interface Props {
  sites: Watch<'sites'>[];
  /** True while an event's popup or a report's form is open. */
  givesWay: boolean;
}

export function SiteLayer({ sites, givesWay }: Props): ReactElement {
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
              <Anchor component={Link} fz="inherit" to={watchAlertsAddress(site.id)}>
                Its alerts
              </Anchor>
              <Anchor
                component={Link}
                fz="inherit"
                to={`/watchlist/sites?q=${encodeURIComponent(site.name)}`}
              >
                Show in the watchlist
              </Anchor>
            </Group>
          </div>
        </MapPopup>
      )}
    </>
  );
}
