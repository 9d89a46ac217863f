import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { gzipSync } from 'node:zlib';
import { chromium, type Page } from '@playwright/test';
import { logIn } from '../e2e/support/screen.ts';
import config from '../playwright.config.ts';
import { type Figure, type Portal, percentile } from './harness.ts';

const LEAFLET = createRequire(import.meta.url).resolve('leaflet');

async function withPage<Result>({ server }: Portal, work: (page: Page) => Promise<Result>): Promise<Result> {
  const browser = await chromium.launch(config.use?.launchOptions);
  try {
    // The baseline adds a script of its own, which the portal's policy would refuse.
    const page = await browser.newPage({
      baseURL: server.url,
      viewport: { width: 1440, height: 1000 },
      bypassCSP: true,
    });
    page.setDefaultTimeout(120_000);
    return await work(page);
  } finally {
    await browser.close();
  }
}

// The code that runs in the page is text, because tsx adds calls to functions that exist only in Node.
const PAINTED = 'await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));';

const FIRST_DRAW = `(async () => {
  while (!document.querySelector('.pin')) await new Promise(requestAnimationFrame);
  ${PAINTED}
  const [request] = performance.getEntriesByName(location.origin + '/api/map/events');
  return { sinceRequest: performance.now() - request.startTime, sinceNavigation: performance.now() };
})()`;

const TOGGLE = `(async () => {
  const toggle = [...document.querySelectorAll('button, label')].find((one) => one.textContent.startsWith('Fire'));
  const pins = () => document.querySelector('.leaflet-marker-pane').textContent;
  const [before, started] = [pins(), performance.now()];
  toggle.click();
  while (pins() === before) await new Promise(requestAnimationFrame);
  ${PAINTED}
  return performance.now() - started;
})()`;

const ONE_MARKER_EACH = `(async () => {
  document.body.innerHTML = '<div id="map" style="width: 940px; height: 600px"></div>';
  const started = performance.now();
  const { items } = await (await fetch('/api/map/events')).json();
  const map = L.map('map').setView([20, 0], 2);
  const html = '<button style="width: 24px; height: 24px; border-radius: 50%"><svg viewBox="0 0 24 24"><path d="M12 3l9 18H3z"/></svg></button>';
  for (const { latitude, longitude, title } of items) {
    L.marker([latitude, longitude], { title, icon: L.divIcon({ html, iconSize: [24, 24] }) }).addTo(map);
  }
  ${PAINTED}
  return performance.now() - started;
})()`;

const RUNS = 5;
const median = (values: number[]): number => percentile(values, 50);

async function timeOneMarkerEach(page: Page): Promise<number> {
  const styles = await readFile(LEAFLET.replace(/leaflet-src\.js$/, 'leaflet.css'), 'utf8');
  const times = [];
  for (let run = 0; run < RUNS; run++) {
    await leave(page);
    await page.addScriptTag({ path: LEAFLET });
    await page.addStyleTag({ content: styles });
    times.push(await page.evaluate<number>(ONE_MARKER_EACH));
  }
  return median(times);
}

/** Lets the browser finish clearing away the last run's markers, which would slow the next. */
async function leave(page: Page): Promise<void> {
  await page.goto('/healthz');
  await page.waitForTimeout(1000);
}

/** Both draws are timed from the request for the events to the first frame that shows them. */
export function measureMap(portal: Portal, { withBaseline }: { withBaseline: boolean }): Promise<Figure[]> {
  return withPage(portal, async (page) => {
    await page.goto('/login');
    await logIn(page);
    await page.waitForURL('/');
    const draws: { sinceRequest: number; sinceNavigation: number }[] = [];
    const toggles: number[] = [];
    for (let run = 0; run < RUNS; run++) {
      await leave(page);
      await page.goto('/', { waitUntil: 'commit' });
      draws.push(await page.evaluate(FIRST_DRAW));
      await page.waitForTimeout(1000);
      toggles.push(await page.evaluate(TOGGLE));
    }
    const drawMs = median(draws.map(({ sinceRequest }) => sinceRequest));
    const homeMs = median(draws.map(({ sinceNavigation }) => sinceNavigation));
    const figures: Figure[] = [
      { name: 'Home, from its address to its markers', value: homeMs, unit: 'ms' },
      { name: 'A filter toggle', value: median(toggles), unit: 'ms', atMost: withBaseline ? 200 : undefined },
      { name: "The map's first draw", value: drawMs, unit: 'ms' },
    ];
    if (!withBaseline) return figures;

    const baselineMs = await timeOneMarkerEach(page);
    return [
      ...figures,
      { name: '  one marker for each event instead', value: baselineMs, unit: 'ms' },
      { name: '  faster by', value: baselineMs / drawMs, unit: 'times', atLeast: 15 },
    ];
  });
}

export function measureJavaScript(portal: Portal): Promise<Figure[]> {
  return withPage(portal, async (page) => {
    const scripts = new Set<string>();
    page.on(
      'request',
      (request) => request.url().endsWith('.js') && scripts.add(new URL(request.url()).pathname),
    );
    await page.goto('/login', { waitUntil: 'networkidle' });
    const cookies = portal.cookie.split('; ').map((pair) => pair.split('='));
    await page
      .context()
      .addCookies(cookies.map(([name = '', value = '']) => ({ name, value, url: portal.server.url })));
    await page.goto('/advisories', { waitUntil: 'networkidle' });
    await page.getByRole('table').waitFor();

    let bytes = 0;
    for (const path of scripts) bytes += gzipSync(await readFile(`dist/web${path}`), { level: 9 }).length;
    return [
      { name: 'JavaScript for sign-in and a list, gzipped', value: bytes / 1000, unit: 'kB', atMost: 200 },
    ];
  });
}
