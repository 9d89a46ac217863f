import { DomUtil, type Map as LeafletMap } from 'leaflet';
import { useEffect } from 'react';
import { MARKER_SIZE } from './pin-marker.ts';

const STEPS: Record<string, number> = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 };

export const MARKER_KEYS_HINT = 'Arrow keys move between markers. Enter opens one.';

function westToEast(pane: HTMLElement): HTMLButtonElement[] {
  const x = (button: HTMLElement): number => DomUtil.getPosition(button.parentElement ?? button).x;
  return [...pane.querySelectorAll('button')].sort((a, b) => x(a) - x(b));
}

/** Makes all the markers one tab stop, with arrow keys between them, so that Tab can get past a thousand. */
export function useMarkerKeys(map: LeafletMap): void {
  useEffect(() => {
    const pane = map.getPanes().markerPane;
    pane.role = 'group';
    pane.ariaLabel = `Events. ${MARKER_KEYS_HINT}`;
    let stop: HTMLButtonElement | undefined;

    function moveStop(button: HTMLButtonElement | undefined): void {
      if (stop) stop.tabIndex = -1;
      stop = button;
      if (stop) stop.tabIndex = 0;
    }

    function onFocus({ target }: FocusEvent): void {
      if (!(target instanceof HTMLButtonElement) || !target.parentElement) return;
      moveStop(target);
      if (!target.matches(':focus-visible')) return;
      const spot = map.layerPointToLatLng(DomUtil.getPosition(target.parentElement));
      map.panInside(spot, { padding: [2 * MARKER_SIZE, 2 * MARKER_SIZE], animate: false });
    }

    function onKey(event: KeyboardEvent): void {
      const step = STEPS[event.key];
      if (!step || !stop || event.altKey) return;
      event.preventDefault();
      const buttons = westToEast(pane);
      buttons.at((buttons.indexOf(stop) + step) % buttons.length)?.focus({ preventScroll: true });
    }

    const redraws = new MutationObserver(() => {
      if (!stop?.isConnected) moveStop(westToEast(pane)[0]);
    });
    redraws.observe(pane, { childList: true });
    moveStop(westToEast(pane)[0]);

    const listening = new AbortController();
    pane.addEventListener('focusin', onFocus, { signal: listening.signal });
    pane.addEventListener('keydown', onKey, { signal: listening.signal });
    return () => {
      redraws.disconnect();
      listening.abort();
    };
  }, [map]);
}
