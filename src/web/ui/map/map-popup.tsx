import { CloseButton } from '@mantine/core';
import { popup } from 'leaflet';
import { type ReactElement, type ReactNode, useEffect, useEffectEvent, useState } from 'react';
import { createPortal } from 'react-dom';
import { type Spot, useMap } from './map-view.ts';

const MIN_WIDTH = 300;
const MAX_WIDTH = 450;
const EDGE = 8;

interface MapPopupProps extends Spot {
  label: string;
  /** Opens high enough to leave a site's flag on the same spot in sight. */
  clearsFlags?: boolean;
  onClose: () => void;
  children: ReactNode;
}

function createContent(): HTMLElement {
  const content = document.createElement('div');
  // A button that closes the popup has left the page when its click reaches Leaflet, which takes it for the map's.
  content.addEventListener('click', (event) => event.stopPropagation());
  return content;
}

/** A popup that React fills, because Leaflet would read a string as HTML. It takes focus, and returns it. */
export function MapPopup({
  latitude,
  longitude,
  label,
  clearsFlags,
  onClose,
  children,
}: MapPopupProps): ReactElement {
  const map = useMap();
  const [content] = useState(createContent);
  const close = useEffectEvent(onClose);

  useEffect(() => {
    const opener = document.activeElement;
    const room = map.getSize().x - 2 * EDGE;
    const layer = popup([latitude, longitude], {
      content,
      // Leaflet adds a pixel to the width that it settles on.
      minWidth: Math.min(MIN_WIDTH, room) - 1,
      maxWidth: Math.min(MAX_WIDTH, room) - 1,
      offset: [0, clearsFlags ? -28 : -4],
      autoPanPadding: [EDGE, EDGE],
      closeButton: false,
      closeOnClick: false,
      closeOnEscapeKey: false,
    }).addTo(map);
    content.querySelector<HTMLElement>('[role=dialog]')?.focus({ preventScroll: true });

    const refit = new MutationObserver(() => {
      // Leaflet measures by putting the content in anew, which drops its focus.
      const focused = document.activeElement;
      layer.update();
      if (focused instanceof HTMLElement) focused.focus({ preventScroll: true });
    });
    refit.observe(content, { subtree: true, childList: true, characterData: true });

    const listening = new AbortController();
    const onClick = (): void => close();
    const onKey = ({ key }: KeyboardEvent): void => {
      if (key === 'Escape') close();
    };
    map.on('click', onClick);
    map.getContainer().addEventListener('keydown', onKey, { signal: listening.signal });

    return () => {
      refit.disconnect();
      listening.abort();
      map.off('click', onClick);
      layer.remove();
      const focusWasLost = document.activeElement === document.body;
      const heir = opener instanceof HTMLElement && opener.isConnected ? opener : map.getContainer();
      if (focusWasLost) heir.focus({ preventScroll: true });
    };
  }, [map, content, latitude, longitude, clearsFlags]);

  return createPortal(
    <div className="map-popup" role="dialog" aria-label={label} tabIndex={-1}>
      <CloseButton className="map-popup-close" aria-label="Close popup" onClick={onClose} />
      {children}
    </div>,
    content,
  );
}

interface MapNoticeProps {
  failure?: boolean;
  children: ReactNode;
}

/** A line of text over the top of a WorldMap. */
export function MapNotice({ failure = false, children }: MapNoticeProps): ReactElement {
  return (
    <div className="map-notice" role={failure ? 'alert' : 'status'}>
      {children}
    </div>
  );
}
