import { setTimeout } from 'node:timers/promises';
import { bodyOf, type Figure, type Portal, percentile, timeOf } from './harness.ts';
import { inventedCompany, inventedWord } from './invented-text.ts';
import { uploadVictims, victimPosts } from './victims.ts';

const SUPPLIERS = 5000;
/** One supplier in this many bears a victim's name, so that storing alerts is measured too. */
const HIT_EVERY = 20;

function supplierFile(titles: string[]): string {
  const rows = Array.from({ length: SUPPLIERS }, (_, index) => {
    const victim = index % HIT_EVERY === 0 ? (titles[index * 2] ?? '') : '';
    const otherName = victim.replace(/[";|\r\n]/g, ' ').slice(0, 200);
    return `${inventedCompany(index)},"${otherName};",${inventedWord(index)}.example`;
  });
  return ['Name,Other names,Domain', ...rows].join('\n');
}

/** Give it an empty portal. */
export async function measureSupplierMatching(portal: Portal): Promise<Figure[]> {
  const { admin, fetch } = portal;
  const posts = victimPosts();
  const collectingMs = await timeOf(() => uploadVictims(portal, JSON.stringify(posts)));

  const file = supplierFile(posts.map((post) => post.post_title));
  const matching = timeOf(async () => bodyOf(await admin.post('/api/import/suppliers', file)));
  const reads: number[] = [];
  while ((await Promise.race([matching, setTimeout(10)])) === undefined) {
    reads.push(await timeOf(() => fetch('/api/collections/ransomlook_news?limit=25')));
  }

  const alerts = bodyOf(await admin.get('/api/collections/alerts?limit=0')).total;
  return [
    { name: 'Collecting 11,000 victims', value: collectingMs, unit: 'ms' },
    { name: 'Importing and matching 5,000 suppliers', value: await matching, unit: 'ms', atMost: 5000 },
    { name: '  alerts raised', value: alerts, atLeast: SUPPLIERS / HIT_EVERY / 2 },
    { name: '  slowest read meanwhile', value: percentile(reads, 100), unit: 'ms', atMost: 100 },
  ];
}
