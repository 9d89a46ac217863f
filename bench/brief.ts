import { bodyOf, type Figure, measureWait, medianMs, type Portal } from './harness.ts';
import { inventedProse, seededRandom } from './invented-text.ts';

const QUIET_WEEK = 2000;
const WEEK_MS = 7 * 86_400_000;

/** Give it an empty portal. */
export async function measureBrief(portal: Portal): Promise<Figure[]> {
  const random = seededRandom(7);
  let stored = 0;

  async function briefMsWith(headlines: number): Promise<number> {
    while (stored < headlines) {
      const items = Array.from({ length: 1000 }, () => ({
        id: `${++stored}`,
        title: inventedProse(random, 60),
        date: new Date(Date.now() - random() * WEEK_MS * 0.9).toISOString(),
        source: `Outlet ${stored % 20}`,
        link: `https://news.example/${stored}`,
      }));
      bodyOf(await portal.admin.post('/api/collections/cyber_news/batch', { items }));
    }
    const { sections } = bodyOf(await portal.admin.get('/api/brief?period=week'));
    if (!sections.some(({ total }: { total: number }) => total > headlines / 10)) {
      throw new Error('The brief does not hold the headlines.');
    }
    return medianMs(5, read);
  }
  const read = (): Promise<void> => portal.fetch('/api/brief?period=week');

  const quietMs = await briefMsWith(QUIET_WEEK);
  const busyMs = await briefMsWith(10 * QUIET_WEEK);
  return [
    { name: "The week's brief, 2,000 headlines", value: quietMs, unit: 'ms' },
    { name: '  20,000 headlines', value: busyMs, unit: 'ms', atMost: 15 * quietMs },
    await measureWait(portal, '  longest wait of a small read meanwhile', read),
  ];
}
