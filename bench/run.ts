// Usage: npm run bench [-- part...]. With TEST_DATABASE_URL it runs on that PostgreSQL, where most targets are only reported.
import { setTimeout } from 'node:timers/promises';
import { createStorage, ON_POSTGRES, type Storage } from '#server/testing/storage.ts';
import { startServer } from '../e2e/support/server.ts';
import { measureBrief } from './brief.ts';
import { measureJavaScript } from './browser.ts';
import { measureFirstStart } from './first-start.ts';
import { type Figure, type Settings, untilIdle, withPortal } from './harness.ts';
import { measureIndicators } from './indicators.ts';
import { measureGrowth, measureKnowledge } from './knowledge.ts';
import { measureLists } from './lists.ts';
import { measureLoad, memoryMb } from './load.ts';
import { measureMap } from './map.ts';
import { measureSearch } from './search.ts';
import { multiplyByTen, seedUsualSize } from './seed.ts';
import { measureSupplierMatching } from './supplier-matching.ts';
import { measureWaits } from './waits.ts';

const SEEDED_PARTS = ['start', 'lists', 'search', 'knowledge', 'browser', 'load', 'waits', 'tenfold'];
const PARTS = ['clone', 'suppliers', 'brief', 'growth', 'indicators', ...SEEDED_PARTS];
const chosen = process.argv.length > 2 ? process.argv.slice(2) : PARTS;
const unknown = chosen.find((name) => !PARTS.includes(name));
if (unknown) throw new Error(`There is no part "${unknown}". Choose from ${PARTS.join(', ')}.`);

function report(figures: Figure[]): Figure[] {
  for (const { name, value, unit = '', atMost, atLeast, isForBothEngines } of figures) {
    const isMet = value <= (atMost ?? Number.POSITIVE_INFINITY) && value >= (atLeast ?? 0);
    const target = atMost ? `at most ${atMost.toFixed(0)}` : atLeast && `at least ${atLeast}`;
    const verdict = target ? `${isMet ? 'met' : 'MISSED'}: ${target}` : '';
    console.log(
      `  ${name.padEnd(56)}${value.toFixed(value < 100 ? 1 : 0).padStart(8)} ${unit.padEnd(6)}${verdict}`,
    );
    if (target && !isMet && (isForBothEngines || !ON_POSTGRES)) process.exitCode = 1;
  }
  return figures;
}

async function withStorage(
  work: (settings: Storage['environment']) => Promise<unknown>,
  copyOf?: Storage['environment'],
): Promise<void> {
  const storage = await createStorage({ copyOf });
  await work(storage.environment).finally(storage.remove);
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
    { name: 'Memory, idle', value: idleMb, unit: 'MB', atMost: 150 },
  ];
}

async function measureSeeded(settings: Storage['environment']): Promise<void> {
  console.log('At the usual size (seeding takes a few minutes)');
  await withPortal(settings, seedUsualSize);
  await withPortal(settings, untilIdle);
  if (chosen.includes('start')) report(await measureStart(settings));

  if (chosen.includes('waits')) {
    console.log('  The longest wait of a small read, with a 512 MB heap, while');
    await withStorage(async (copy) => {
      for await (const figure of measureWaits(copy)) report([{ ...figure, name: `  ${figure.name}` }]);
    }, settings);
  }

  const usualLists = await withPortal(settings, async (portal) => {
    const lists =
      chosen.includes('lists') || chosen.includes('tenfold') ? report(await measureLists(portal)) : [];
    // The edits changed an actor's name. Meilisearch too is timed only once it has finished indexing.
    await untilIdle(portal);
    if (chosen.includes('search')) report(await measureSearch(portal));
    if (chosen.includes('knowledge')) report(await measureKnowledge(portal));
    if (chosen.includes('browser'))
      report([...(await measureMap(portal, { withBaseline: true })), ...(await measureJavaScript(portal))]);
    if (chosen.includes('load')) report(await measureLoad(portal));
    // The import brought new groups' names. A server that stops while it skims for them reads the rest in full.
    if (chosen.includes('tenfold')) await untilIdle(portal);
    return lists;
  });

  if (!chosen.includes('tenfold')) return;
  console.log('At ten times the size');
  await multiplyByTen(settings);
  await withPortal(settings, untilIdle);
  await withPortal(settings, async (portal) => {
    report(await measureLists(portal, usualLists));
    report(await measureMap(portal, { withBaseline: false }));
  });
}

if (chosen.includes('clone')) report(await measureFirstStart());
for (const [part, measure] of Object.entries({
  suppliers: measureSupplierMatching,
  brief: measureBrief,
  growth: measureGrowth,
  indicators: measureIndicators,
})) {
  if (chosen.includes(part))
    await withStorage(async (settings) => report(await withPortal(settings, measure)));
}
if (chosen.some((part) => SEEDED_PARTS.includes(part))) await withStorage(measureSeeded);
