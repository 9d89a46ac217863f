// Usage: npm run bench [-- part...]. With TEST_DATABASE_URL it runs on that PostgreSQL, where targets are only reported.
import { setTimeout } from 'node:timers/promises';
import { createStorage, ON_POSTGRES } from '#server/testing/storage.ts';
import { startServer } from '../e2e/support/server.ts';
import { measureJavaScript } from './browser.ts';
import { type Figure, openPortal, type Portal } from './harness.ts';
import { measureLists } from './lists.ts';
import { measureLoad, memoryMb } from './load.ts';
import { measureMap } from './map.ts';
import { measureSearch } from './search.ts';
import { multiplyByTen, seedUsualSize } from './seed.ts';
import { measureSupplierMatching } from './supplier-matching.ts';

const PARTS = ['suppliers', 'start', 'lists', 'search', 'browser', 'load', 'tenfold'];
const chosen = process.argv.length > 2 ? process.argv.slice(2) : PARTS;
const unknown = chosen.find((name) => !PARTS.includes(name));
if (unknown) throw new Error(`There is no part "${unknown}". Choose from ${PARTS.join(', ')}.`);

type Settings = Record<string, string>;

function report(figures: Figure[]): Figure[] {
  for (const { name, value, unit = '', atMost, atLeast } of figures) {
    const isMet = value <= (atMost ?? Number.POSITIVE_INFINITY) && value >= (atLeast ?? 0);
    const target = atMost ? `at most ${atMost.toFixed(0)}` : atLeast && `at least ${atLeast}`;
    const verdict = target ? `${isMet ? 'met' : 'MISSED'}: ${target}` : '';
    console.log(
      `  ${name.padEnd(44)}${value.toFixed(value < 100 ? 1 : 0).padStart(8)} ${unit.padEnd(6)}${verdict}`,
    );
    if (target && !isMet && !ON_POSTGRES) process.exitCode = 1;
  }
  return figures;
}

async function withStorage(work: (settings: Settings) => Promise<unknown>): Promise<void> {
  const storage = await createStorage();
  await work(storage.environment).finally(storage.remove);
}

async function withPortal<Result>(
  settings: Settings,
  work: (portal: Portal) => Promise<Result>,
): Promise<Result> {
  const portal = await openPortal(settings);
  return work(portal).finally(portal.server.stop);
}

async function measureStart(settings: Settings): Promise<Figure[]> {
  const started = performance.now();
  const server = await startServer({ settings });
  const readyMs = performance.now() - started;
  await setTimeout(10_000);
  const idleMb = await memoryMb(server);
  await server.stop();
  return [
    { name: 'Start to ready', value: readyMs, unit: 'ms', atMost: 2000 },
    { name: 'Memory, idle', value: idleMb, unit: 'MB', atMost: 200 },
  ];
}

async function measureSeeded(settings: Settings): Promise<void> {
  console.log('At the usual size (seeding takes a few minutes)');
  await withPortal(settings, seedUsualSize);
  if (chosen.includes('start')) report(await measureStart(settings));

  const usualLists = await withPortal(settings, async (portal) => {
    const lists =
      chosen.includes('lists') || chosen.includes('tenfold') ? report(await measureLists(portal)) : [];
    if (chosen.includes('search')) report(await measureSearch(portal));
    if (chosen.includes('browser'))
      report([...(await measureMap(portal, { withBaseline: true })), ...(await measureJavaScript(portal))]);
    if (chosen.includes('load')) report(await measureLoad(portal));
    return lists;
  });

  if (!chosen.includes('tenfold')) return;
  console.log('At ten times the size');
  await multiplyByTen(settings);
  await withPortal(settings, async (portal) => {
    report(await measureLists(portal, usualLists));
    report(await measureMap(portal, { withBaseline: false }));
  });
}

if (chosen.includes('suppliers')) {
  console.log('Starting empty');
  await withStorage((settings) =>
    withPortal(settings, async (portal) => report(await measureSupplierMatching(portal))),
  );
}
if (chosen.some((part) => part !== 'suppliers')) await withStorage(measureSeeded);
