import { readFile } from 'node:fs/promises';
import { gzipSync } from 'node:zlib';
import { chromium, type Page } from '@playwright/test';
import config from '../playwright.config.ts';
import type { Figure, Portal } from './harness.ts';

export async function withPage<Result>(
  { server }: Portal,
  work: (page: Page) => Promise<Result>,
): Promise<Result> {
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
