import { Layer, type Map as LeafletMap, type Point, type ZoomAnimEvent } from 'leaflet';
import { useEffect, useState } from 'react';
import { type Spot, useMap } from './map-view.ts';

export interface Marked extends Spot {
  /** A marker is kept for as long as its key, with its focus. So the key must cover all that `draw` reads. */
  key: string;
}

interface MarkerOptions<Item> {
  /** Leaflet's pane for them, which holds no other markers. */
  pane?: string;
  /** Gives an element that is positioned absolutely. Its `left` and `top` are set to the item's spot. */
  draw: (item: Item) => HTMLElement;
  onClick?: (item: Item) => void;
}

interface Drawn<Item> {
  item: Item;
  element: HTMLElement;
  at: Point;
}

const CHANGED = 'markerschange';

function place({ element: { style }, at }: Drawn<unknown>): void {
  style.left = `${at.x}px`;
  style.top = `${at.y}px`;
}

/**
 * Many markers as one layer. Leaflet gives each of its own markers a compositor layer and listeners on the map,
 * which makes a few hundred slow to add and to paint.
 */
class Markers<Item extends Marked> extends Layer {
  readonly drawn = new Map<string, Drawn<Item>>();
  readonly #draw: (item: Item) => HTMLElement;
  readonly #pane: HTMLElement;

  constructor(map: LeafletMap, { pane = 'markerPane', draw, onClick }: MarkerOptions<Item>) {
    super();
    this.#draw = draw;
    this.#pane = map.getPane(pane) ?? map.createPane(pane);
    Object.assign(this.options, { pane, bubblingMouseEvents: false });
    if (!onClick) return;
    // Through Leaflet, which knows that the end of a drag is not a click.
    this.on('click', ({ originalEvent }) => {
      const clicked = [...this.drawn.values()].find(({ element }) =>
        originalEvent.composedPath().includes(element),
      );
      if (clicked) onClick(clicked.item);
    });
  }

  show(items: Item[]): void {
    const wanted = new Set(items.map(({ key }) => key));
    for (const [key, { element }] of this.drawn) {
      if (wanted.has(key)) continue;
      this.drawn.delete(key);
      element.remove();
    }

    // Later markers cover earlier ones, so each new one goes in before the one that follows it.
    let next: HTMLElement | null = null;
    for (const item of items.toReversed()) {
      let drawn = this.drawn.get(item.key);
      if (!drawn) {
        drawn = { item, element: this.#draw(item), at: this.#pointOf(item) };
        place(drawn);
        this.#pane.insertBefore(drawn.element, next);
        this.drawn.set(item.key, drawn);
      }
      next = drawn.element;
    }
    if (this.options.pane === 'markerPane') this._map.fire(CHANGED);
  }

  override onAdd(map: LeafletMap): this {
    map.on(this.#moves);

    return this.addInteractiveTarget(this.#pane);
  }

  override onRemove(map: LeafletMap): this {
    this.show([]);
    map.off(this.#moves);

    return this.removeInteractiveTarget(this.#pane);
  }

  #pointOf({ latitude, longitude }: Spot): Point {
    return this._map.latLngToLayerPoint([latitude, longitude]);
  }

  /** world-map.css animates the transform while the map zooms. */
  readonly #glide = ({ center, zoom }: ZoomAnimEvent): void => {
    const map = this._map;
    const middle = map.containerPointToLayerPoint(map.getSize().divideBy(2));
    const origin = map.project(center, zoom).subtract(middle);
    for (const { item, element, at } of this.drawn.values()) {
      const { x, y } = map.project([item.latitude, item.longitude], zoom).subtract(origin).subtract(at);
      element.style.transform = `translate(${x}px, ${y}px)`;
    }
  };

  readonly #settle = (): void => {
    for (const drawn of this.drawn.values()) {
      drawn.at = this.#pointOf(drawn.item);
      drawn.element.style.transform = '';
      place(drawn);
    }
  };

  readonly #moves = { zoomanim: this.#glide, zoom: this.#settle, viewreset: this.#settle };
}

export function northToSouth(one: Spot, other: Spot): number {
  return other.latitude - one.latitude;
}

/** Keeps one marker on the map for each item. Later ones cover earlier ones. `options` are read once. */
export function useMarkers<Item extends Marked>(items: Item[], options: MarkerOptions<Item>): void {
  const map = useMap();
  const [markers] = useState(() => new Markers(map, options));
  useEffect(() => {
    markers.addTo(map);
    return () => void markers.remove();
  }, [map, markers]);
  useEffect(() => markers.show(items), [markers, items]);
}

export function markerElement(className: string, text = '', title = ''): HTMLElement {
  const element = Object.assign(document.createElement('span'), { className, textContent: text });
  if (title) element.title = title;
  return element;
}

/** Where the markers of the map's main pane are. */
export function useMarkedSpots(): Spot[] {
  const map = useMap();
  const [spots, setSpots] = useState<Spot[]>([]);

  useEffect(() => {
    let frame = 0;
    function read(): void {
      const found: Spot[] = [];
      map.eachLayer((layer) => {
        if (!(layer instanceof Markers) || layer.options.pane !== 'markerPane') return;
        for (const { item } of layer.drawn.values()) found.push(item);
      });
      setSpots(found);
    }
    function readInNextFrame(): void {
      cancelAnimationFrame(frame);
      frame = requestAnimationFrame(read);
    }

    map.on(CHANGED, readInNextFrame);
    read();
    return () => {
      map.off(CHANGED, readInNextFrame);
      cancelAnimationFrame(frame);
    };
  }, [map]);

  return spots;
}
