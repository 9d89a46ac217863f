import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import type { Page } from '@playwright/test';
import { logIn } from '../e2e/support/screen.ts';
import { withPage } from './browser.ts';
import { type Figure, type Portal, percentile } from './harness.ts';

const LEAFLET = createRequire(import.meta.url).resolve('leaflet');
const RUNS = 7;
const SETTLING_MS = 1000;

// The code that runs in the page is text, because tsx adds calls to functions that exist only in Node.
const PAINTED = 'await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));';

const MARKERS_PAINTED = `
  await new Promise((done) => {
    const look = () => document.querySelector('.pin') && done();
    new MutationObserver(look).observe(document, { childList: true, subtree: true });
    look();
  });
  ${PAINTED}`;

/** The baseline asks for its events on a page that has nothing else to do. This lets Home do the same. */
const HOLD_EVENTS = `if (location.hash === '#held') {
  const [send, held] = [fetch, Promise.withResolvers()];
  window.askForEvents = held.resolve;
  window.fetch = async (address, options) => {
    if (address === '/api/map/events') await held.promise;
    return send(address, options);
  };
}`;

const FIRST_DRAW = `(async () => {
  const started = performance.now();
  askForEvents();
  ${MARKERS_PAINTED}
  return performance.now() - started;
})()`;

const WHOLE_LOAD = `(async () => {
  ${MARKERS_PAINTED}
  return performance.now();
})()`;

const TOGGLE = `(async () => {
  const toggle = [...document.querySelectorAll('button')].find((one) => one.textContent.startsWith('Fire'));
  const pins = () => document.querySelector('.leaflet-marker-pane').textContent;
  const [before, started] = [pins(), performance.now()];
  toggle.click();
  while (pins() === before) await new Promise(requestAnimationFrame);
  ${PAINTED}
  return performance.now() - started;
})()`;

const ONE_MARKER_EACH = `(async () => {
  document.body.innerHTML = '<div id="map" style="width: 940px; height: 600px"></div>';
  const map = L.map('map').setView([20, 0], 2);
  const started = performance.now();
  const { items } = await (await fetch('/api/map/events')).json();
  const html = '<button style="width: 24px; height: 24px; border-radius: 50%"><svg viewBox="0 0 24 24"><path d="M12 3l9 18H3z"/></svg></button>';
  for (const { latitude, longitude, title } of items) {
    L.marker([latitude, longitude], { title, icon: L.divIcon({ html, iconSize: [24, 24] }) }).addTo(map);
  }
  ${PAINTED}
  return performance.now() - started;
})()`;

/** Each run starts from an empty page, once the browser has cleared away the last run's markers. */
async function medianOf(page: Page, prepare: () => Promise<unknown>, script: string): Promise<number> {
  const times = [];
  for (let run = 0; run < RUNS; run++) {
    await page.goto('/healthz');
    await page.waitForTimeout(SETTLING_MS);
    await prepare();
    times.push(await page.evaluate<number>(script));
  }
  return percentile(times, 50);
}

async function openHome(page: Page, address: string, awaited: string): Promise<void> {
  await page.goto(address);
  await page.waitForSelector(awaited);
  await page.waitForTimeout(SETTLING_MS);
}

async function addLeaflet(page: Page): Promise<void> {
  await page.addScriptTag({ path: LEAFLET });
  await page.addStyleTag({ content: await readFile(LEAFLET.replace(/-src\.js$/, '.css'), 'utf8') });
}

export function measureMap(portal: Portal, { withBaseline }: { withBaseline: boolean }): Promise<Figure[]> {
  return withPage(portal, async (page) => {
    await page.addInitScript(HOLD_EVENTS);
    await page.goto('/login');
    await logIn(page);
    await page.waitForURL('/');

    const homeMs = await medianOf(page, () => page.goto('/', { waitUntil: 'commit' }), WHOLE_LOAD);
    const toggleMs = await medianOf(page, () => openHome(page, '/', '.pin'), TOGGLE);
    const drawMs = await medianOf(page, () => openHome(page, '/#held', '.leaflet-tile'), FIRST_DRAW);
    const figures: Figure[] = [
      { name: 'Home, from its address to its markers', value: homeMs, unit: 'ms' },
      { name: 'A filter toggle', value: toggleMs, unit: 'ms', atMost: withBaseline ? 100 : undefined },
      { name: "The map's first draw", value: drawMs, unit: 'ms' },
    ];
    if (!withBaseline) return figures;

    const baselineMs = await medianOf(page, () => addLeaflet(page), ONE_MARKER_EACH);
    return [
      ...figures,
      { name: '  one marker for each event instead', value: baselineMs, unit: 'ms' },
      { name: '  faster by', value: baselineMs / drawMs, unit: 'times', atLeast: 15 },
    ];
  });
}
